"""`imagegen table update`: reading what the vendors have published."""
