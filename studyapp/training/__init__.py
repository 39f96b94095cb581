"""Teach jury the verdicts of a study, from that study's page."""
