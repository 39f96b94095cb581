"""Background jobs, run by huey.

The row is the job, and a task says only "take the next one". The consumer claims that by a conditional
UPDATE and holds it under a lease, so neither a lost task nor a killed worker loses a job.
"""
