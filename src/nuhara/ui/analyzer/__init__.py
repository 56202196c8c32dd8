"""The Analyzer view: the model in use, and how well it does."""
