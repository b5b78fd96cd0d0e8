"""The package managers that the check models. Each is one folder."""
