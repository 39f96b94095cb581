"""What every layer uses: access, refusals, the audit log, logs, artifacts and plain SQL."""
