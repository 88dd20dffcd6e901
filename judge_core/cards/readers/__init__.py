"""Streaming readers for the files that card data is published in."""
