"""The players that come with the game: the general, the stronger marshal, and allies."""
