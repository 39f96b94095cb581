"""Backups of the whole installation, in a form that either database can read.

A backup is a zip. `manifest.json` gives the format version, the migrations that were applied, and each
table's columns and row count; `tables/NAME.jsonl` has a JSON array a row. A restore builds the tables as
those migrations made them, fills them and migrates on, so old backups need no code of their own.
"""

FORMAT = "keyjury-backup"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
SECRET = "secret_key"


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"
