"""What a judge knows and does. Imports no Qt, Whoosh or SQLite."""
