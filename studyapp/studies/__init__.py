"""Setting a study up, and who takes part in it."""
