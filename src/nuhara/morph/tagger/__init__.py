"""Suggestions for any scheme but the Syriac one: logistic regression over a chain of words."""
