"""Installing and updating the library from the window."""
