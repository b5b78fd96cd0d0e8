"""GitHub Actions: reading workflows, writing one, and the commands that its jobs run."""
