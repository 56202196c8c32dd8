"""Studies in the window: designing one, proctoring it, and taking part."""
