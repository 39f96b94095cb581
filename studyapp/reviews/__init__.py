"""A judge's list, verdicts and submission."""
