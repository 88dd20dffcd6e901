"""The judge's wiki: pages to read, which also tell the workflow where to look."""
