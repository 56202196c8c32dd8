"""The wizard that edits a study design."""
