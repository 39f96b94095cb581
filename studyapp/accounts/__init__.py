"""Signing up, signing in, and getting back in."""
