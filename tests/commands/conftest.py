from offline import clock, run, web  # noqa: F401
