"""Records, values as data, and the one safe way to write a file."""
