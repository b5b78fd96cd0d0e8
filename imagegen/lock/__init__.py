"""Locks: writing down what a check resolved, and telling when a build would no longer get it."""
