"""What the jobs of a generated workflow do, and the files that they pass to each other."""
