"""Reports on an analyzer and on a team."""
