"""Audits: random samples of a corpus, judged afresh, from which its accuracy is stated."""
