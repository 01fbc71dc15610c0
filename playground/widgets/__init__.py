"""The workbench: thin widgets over objects that work without them."""
