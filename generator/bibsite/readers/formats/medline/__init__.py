"""PubMed: MEDLINE's tagged text and its XML."""
