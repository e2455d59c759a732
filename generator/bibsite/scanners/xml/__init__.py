"""XML, scanned so that a damaged record costs only itself."""
