"""The kinds of file that hold a board. A reader raises a `ValueError` that names the cause."""
