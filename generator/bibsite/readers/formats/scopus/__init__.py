"""Scopus's search API: one mapping for its JSON and its XML."""
