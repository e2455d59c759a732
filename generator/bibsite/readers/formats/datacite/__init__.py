"""DataCite: one mapping for its XML and its JSON."""
