"""Making, opening, saving and restoring projects."""
