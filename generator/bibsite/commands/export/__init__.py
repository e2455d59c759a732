"""The merged works as a file."""
