"""A judge's list, verdicts and submission, and the checks on their quality."""
