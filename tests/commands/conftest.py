from offline import clock, listing, run, web  # noqa: F401
