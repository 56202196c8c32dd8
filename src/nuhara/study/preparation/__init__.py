"""Making a study from its design."""
