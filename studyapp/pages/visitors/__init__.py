"""The ways in: landing pages, links, signing up and signing in."""
