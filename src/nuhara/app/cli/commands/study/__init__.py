"""Create, dry-run and export timed annotation studies."""
