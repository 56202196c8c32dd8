"""The dictionary in the window: glosses for the lens, and the Dictionary view."""
