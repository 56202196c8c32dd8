"""The Texts view, importing and exporting."""
