"""`imagegen diff`: what a change to a repository does to its images."""
