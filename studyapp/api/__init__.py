"""The REST API under /api/v1/. A route parses, checks access and calls the same rules as the pages."""
