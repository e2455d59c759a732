"""Walks through a segment of one syntax, unwraps envelopes, and hands each record to its format."""
