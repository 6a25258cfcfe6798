"""Records, ratings and leaderboards."""
