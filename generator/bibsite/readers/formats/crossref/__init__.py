"""Crossref, as JSON and as XML."""
