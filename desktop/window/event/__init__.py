"""The tools of an event: penalties at a glance, the penalty log, the deck check and the notebook."""
