"""The cards of a library: built into SQLite, read from it, and looked up live."""
