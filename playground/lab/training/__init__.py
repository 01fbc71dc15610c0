"""`pg.train`: the race between learners, and the bot that comes out of it."""
