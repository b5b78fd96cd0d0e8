"""From a matrix file to its cells, with a reason for each combination dropped."""
