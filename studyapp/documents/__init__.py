"""From an upload or a shared file to pooled phrases."""
