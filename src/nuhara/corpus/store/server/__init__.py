"""Projects on PostgreSQL."""
