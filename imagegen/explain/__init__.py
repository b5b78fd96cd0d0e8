"""From the log of a failed build to the step that failed, and why."""
