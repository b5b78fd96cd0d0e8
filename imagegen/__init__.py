"""Tell which GPU container builds will fail before you push, and render them from a version table."""

__version__ = "0.1.0"
