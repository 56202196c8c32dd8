"""Nuhara, a workstation for annotating Classical Syriac. `nuhara [PROJECT]` opens the window."""
