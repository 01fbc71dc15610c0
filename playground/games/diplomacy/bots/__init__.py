"""The players that come with the game: the general, and the stronger marshal."""
