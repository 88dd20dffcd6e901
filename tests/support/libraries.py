"""Libraries that tests share."""
