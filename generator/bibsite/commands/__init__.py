"""The commands that use the pipeline for more than a build."""
