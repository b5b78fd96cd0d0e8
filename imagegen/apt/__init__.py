"""A model of apt: its files, its choices and the reasons for them. Pure values, and no I/O."""
