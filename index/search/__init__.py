"""The search box, and the ranking of text for the workflow."""
