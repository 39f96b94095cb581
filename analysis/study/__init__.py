"""From a study's verdicts to its numbers, tables and figures. docs/statistics.md has the methods."""
