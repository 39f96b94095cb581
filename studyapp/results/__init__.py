"""The dashboards: from the database to frames, and from frames to pages."""
