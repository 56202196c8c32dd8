"""What a study gives out."""
