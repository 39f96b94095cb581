"""From an upload to pooled phrases."""
