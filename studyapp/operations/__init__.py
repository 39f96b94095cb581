"""The running system: server, workers, safeguards, audit log and backups."""
