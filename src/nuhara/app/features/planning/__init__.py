"""Wiring Next Best and the Planning view into the window."""
