"""A module or package for each format. It knows which field is which kind of value, and no other format."""
