"""The running installation: serving, backups, upgrades and status."""
