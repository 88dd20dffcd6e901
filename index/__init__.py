"""The library on disk: sources, downloads, building, SQLite, Whoosh and packs."""
