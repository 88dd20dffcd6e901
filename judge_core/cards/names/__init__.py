"""From what people type to the card that they mean."""
