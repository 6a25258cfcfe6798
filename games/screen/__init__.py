"""Turning views into the HTML of a table."""
