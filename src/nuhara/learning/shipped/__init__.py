"""The recipe for the shipped model."""
