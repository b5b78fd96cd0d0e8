"""apt's and dpkg's files, as values."""
