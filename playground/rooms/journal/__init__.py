"""What a folder remembers of its games: one SQLite file beside the notebook."""
