"""Training on a project's work, and on the public corpora."""
