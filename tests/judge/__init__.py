"""The check beside real builds of whole Dockerfiles."""
