"""Pages to read or send on, which need no Python: rulebooks, and matches to step through."""
