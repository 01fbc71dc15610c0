"""The workbench: a thin view of a room, with the lab beside it."""
