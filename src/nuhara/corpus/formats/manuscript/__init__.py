"""Transcriptions of manuscripts in PAGE XML and ALTO."""
