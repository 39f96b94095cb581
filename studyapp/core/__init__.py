"""What every layer uses: access, refusals, locks, the audit log, logs, artifacts and plain SQL."""
