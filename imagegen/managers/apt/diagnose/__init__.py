"""Why a command fails, and what fixes it."""
