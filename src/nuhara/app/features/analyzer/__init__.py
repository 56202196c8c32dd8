"""Wiring for the Analyzer view: evaluating models, and retraining on the project's work."""
