"""Scanners. They know where records and fields begin and end, and nothing of what those mean."""
