"""How far to trust the engine's best reading, on text unlike its training data."""
