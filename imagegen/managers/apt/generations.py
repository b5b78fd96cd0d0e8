"""The versions of apt at which the model's behaviour changes.

Only 2.2, 2.6 and 3.0 are compared with real apt. A difference between two of them is placed at the
development series between, so 2.0 and 2.4 behave as 2.2.
"""

ASSUMED = "2.6"
"""For a status file that does not list apt."""

SPARES_ESSENTIAL = "2.3.12"
"""The resolver removes no essential package, and typing a sentence no longer allows that."""

REWORKED_INSTALL = "2.5"
"""Operands count in their given order, a package's dependents and siblings upgrade with it, a virtual
name takes a version, and a pattern skips the matches that lack its version."""

PATTERN_VERSIONS_IN_DOUBT = "2.7"

HAS_NEW_SOLVER = "2.9"

FALLS_BACK_ON_NEW_SOLVER = "3.0"
"""And a pattern stops again at a match that lacks its version."""

DEFAULT_SOLVER_IN_DOUBT = "3.1"
