"""The keys of a matrix file that say what its images hold."""
