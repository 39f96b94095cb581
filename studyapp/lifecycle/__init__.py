"""A study from its setting up to its export, import, and a judge's withdrawal."""
