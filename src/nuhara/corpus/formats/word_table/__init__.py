"""Word tables: one written word a row."""
