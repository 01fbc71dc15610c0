"""Searching for the parameters that meet a designer's goals."""
