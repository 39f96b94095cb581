"""Results and the leaderboard."""
