"""The concordance in the window: its index, searches, reports and corrections in bulk."""
