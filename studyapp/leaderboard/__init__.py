"""The leaderboard: datasets, and the models that ran on them as jobs."""
