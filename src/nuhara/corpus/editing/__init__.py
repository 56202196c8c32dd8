"""Changing what is there: wording, editions, remarks, and corrections in bulk."""
