"""The calls that `import nuhara` offers to scripts and notebooks."""
