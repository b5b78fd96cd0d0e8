"""Base images: from a registry or a Docker engine to the files and settings that matter."""
