"""Cards: readers, names, legality, the standing of rulings, and decklists."""
