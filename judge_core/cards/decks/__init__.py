"""Decklists: reading them as people have them, checking them, and laying them out."""
