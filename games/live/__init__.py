"""Keeping every screen at a table up to date."""
