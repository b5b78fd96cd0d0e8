"""From the log of a failed build to the diagnosis that a check would have given."""
