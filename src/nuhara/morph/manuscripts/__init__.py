"""Words that are not written out: abbreviations, letters as numbers, and lost letters."""
