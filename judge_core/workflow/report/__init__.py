"""Step 4: a result as a person reads it, laid out once for the panel, the terminal and the clipboard."""
