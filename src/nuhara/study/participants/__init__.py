"""Enrolling, packets and erasure."""
