"""`keyjury extract` on many documents: their sources, their ranking, and a file that a rerun resumes."""
