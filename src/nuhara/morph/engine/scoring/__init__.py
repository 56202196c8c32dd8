"""Scoring candidates, alone and in their sentence."""
