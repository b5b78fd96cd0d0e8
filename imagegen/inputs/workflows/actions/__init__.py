"""The published actions whose effect on builds is known."""
