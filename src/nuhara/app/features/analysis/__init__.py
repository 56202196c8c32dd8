"""The Analysis view."""
