"""The question panel, and the page of the settings that chooses its model."""
