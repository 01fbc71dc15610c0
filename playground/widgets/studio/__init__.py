"""The board studio: a thin view of a draft."""
