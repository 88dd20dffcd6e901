"""What a person touches: the window, the command line and the judge's notebook."""
