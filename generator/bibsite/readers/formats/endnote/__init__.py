"""EndNote: its tagged text and its XML."""
