"""The main window: its three panes, its bars and its menu."""
