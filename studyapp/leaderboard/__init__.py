"""The leaderboard: datasets, the models that ran on them as jobs, and the pages that compare those."""
