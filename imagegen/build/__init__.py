"""What needs a Docker engine: building, verifying and pushing images, and asking real apt."""
