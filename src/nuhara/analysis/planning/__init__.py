"""Active learning: what to annotate next, and what a budget will buy."""
