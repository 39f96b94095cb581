"""A judge's pages, from a document to its submitted review."""
