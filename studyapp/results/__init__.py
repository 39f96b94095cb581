"""From the database to frames, and from frames to dashboards."""
