"""Dialogs for changing a text, and the panel of a word's notes and history."""
