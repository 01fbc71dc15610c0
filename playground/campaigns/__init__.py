"""Campaigns: games whose ending leads to another, with what carries over."""
