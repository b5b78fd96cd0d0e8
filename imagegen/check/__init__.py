"""The check: builds in, verdicts out."""
