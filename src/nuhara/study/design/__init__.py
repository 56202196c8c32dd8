"""What a researcher decides: conditions, their order, and surveys."""
