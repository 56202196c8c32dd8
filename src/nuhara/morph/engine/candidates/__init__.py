"""Listing the analyses that a word allows."""
