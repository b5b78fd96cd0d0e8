"""Writing the GitHub workflow of a matrix file."""
