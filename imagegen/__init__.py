"""Render GPU container images, and learn which will fail in apt before you push."""

__version__ = "0.1.0"
