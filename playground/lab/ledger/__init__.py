"""What happens in a game's games, counted with no code from its author."""
