"""HTTP, the cache and mirrors: everything that the check learns from a server comes through here."""
