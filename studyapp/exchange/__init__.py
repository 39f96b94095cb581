"""Studies in and out: export and import."""
