"""The window's appearance, and the Help menu."""
