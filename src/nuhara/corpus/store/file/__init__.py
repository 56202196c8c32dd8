"""Editing a project in a private working copy, and saving that to the user's one file."""
