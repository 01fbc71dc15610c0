"""The picture of a game that has no `picture`."""
