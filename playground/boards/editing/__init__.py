"""A board being drawn, with no screen: its graph, its shapes, and a picture to trace."""
