"""A language model as a judge: what it would be asked, starting and stopping it, the job, and its export."""
