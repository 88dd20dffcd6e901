"""The judge's own data on disk: settings, questions, bookmarks, notes and the penalty log."""
