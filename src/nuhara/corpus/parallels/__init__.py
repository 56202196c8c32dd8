"""Parallels: the places that share a passage's rare headwords in order."""
