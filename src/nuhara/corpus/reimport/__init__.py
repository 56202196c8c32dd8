"""Importing a file whose text the project has already, without losing the work of either."""
