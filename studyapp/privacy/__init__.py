"""A judge's rights over their data: a copy of it, and withdrawal."""
