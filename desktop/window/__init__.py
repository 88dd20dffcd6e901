"""The Qt window and its panes."""
