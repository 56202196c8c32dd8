"""The ETCBC's Syriac corpus, which follows another scheme, as training data for this one."""
