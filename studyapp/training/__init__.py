"""Teaching jury the verdicts of a study, as a job."""
