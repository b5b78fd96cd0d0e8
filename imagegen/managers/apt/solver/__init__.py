"""Choosing the packages that a request installs and removes."""
