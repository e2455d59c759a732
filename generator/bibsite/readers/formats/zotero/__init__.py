"""Zotero: its API's JSON and its RDF."""
