"""Verdicts that were collected without keyjury, turned into an export that it reads as any other."""
