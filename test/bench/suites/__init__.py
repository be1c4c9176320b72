"""The suites of ./dev bench, one in each file."""
