"""Bake files, which the real buildx evaluates."""
