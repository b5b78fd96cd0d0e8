"""The image that a step runs in: its files, its users, its package managers and what is in doubt."""
