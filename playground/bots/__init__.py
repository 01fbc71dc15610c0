"""Bots that work for any game, and know only what their seat knows."""
