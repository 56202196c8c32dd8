"""The annotating view: a worksheet, the lens that draws it, and the analyzer's thread."""
