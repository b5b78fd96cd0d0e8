"""Models of ordinary programs, and what is assumed of those that have none."""
