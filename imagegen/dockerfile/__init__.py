"""Dockerfile text to stages and steps, with line numbers."""
