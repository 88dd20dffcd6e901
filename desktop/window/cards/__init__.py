"""The card pane."""
