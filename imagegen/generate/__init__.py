"""What matrix files turn into: Dockerfiles, a bake file, a workflow and its jobs."""
