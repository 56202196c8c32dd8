"""Background work: child processes and threads."""
