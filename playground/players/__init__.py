"""Games that people played: logging them, their pace, and setting them beside the bots'."""
