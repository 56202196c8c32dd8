"""Wiring the Team view, merging and servers into the window."""
