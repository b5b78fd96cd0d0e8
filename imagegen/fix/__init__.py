"""`check --fix`: making the edits that findings carry, once the check has passed them."""
