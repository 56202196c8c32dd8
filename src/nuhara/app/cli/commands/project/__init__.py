"""Create, fill, export, merge and verify projects."""
