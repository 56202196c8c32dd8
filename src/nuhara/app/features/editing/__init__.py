"""Changing texts from the window: wording, remarks and corrected editions."""
