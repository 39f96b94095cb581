#!/usr/bin/env python
"""The same commands as `keyjury`."""

from studyapp.cli import main

if __name__ == "__main__":
    main()
