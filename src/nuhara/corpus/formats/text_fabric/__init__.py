"""Text-Fabric datasets."""
