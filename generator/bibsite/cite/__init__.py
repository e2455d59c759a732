"""A work as BibTeX, RIS, CSL-JSON or a formatted reference."""
