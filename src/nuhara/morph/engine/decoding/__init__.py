"""From queries to rankings."""
