"""TSV, CSV and XLSX files, whatever their columns."""
