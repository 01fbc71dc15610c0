"""Games that playground does not bundle, written as a user would, each with a scripted opponent."""
