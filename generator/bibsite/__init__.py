"""A static site generator for research bibliographies."""

__version__ = "0.1.0"
