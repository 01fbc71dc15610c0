"""Bots that learn: what they read of a view, and the ways in which they learn from play."""
