"""Spreadsheets and text tables, as people really save them."""
