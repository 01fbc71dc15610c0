"""What causes wins: experiments on one option at a time."""
