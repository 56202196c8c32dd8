"""Projects for tasks other than Syriac morphology, and remote providers."""
