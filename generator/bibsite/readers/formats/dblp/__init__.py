"""dblp: its search API and its XML."""
