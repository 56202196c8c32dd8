"""What the window offers to every feature."""
