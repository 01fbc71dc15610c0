"""Named numbers that describe a view and its options, with no help from the designer."""
