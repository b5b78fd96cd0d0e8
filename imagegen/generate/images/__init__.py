"""Cells to Dockerfiles and a bake file."""
