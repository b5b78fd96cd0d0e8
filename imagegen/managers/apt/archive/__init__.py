"""apt repositories: what `apt-get update` would fetch, verify and accept."""
