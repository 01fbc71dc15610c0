"""The ways of learning, a file each. `learner.py` has what they share."""
