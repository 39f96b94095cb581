"""The export zip: its records, writing it and reading it. docs/export.md describes the format."""
