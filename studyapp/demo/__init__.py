"""A study with real extractors and simulated judges, to show the product."""
