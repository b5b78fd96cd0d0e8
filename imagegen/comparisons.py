"""The comparison operators that the small languages here have in common."""

import operator
from collections.abc import Callable
from typing import Any

ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
COMPARISONS = ORDERINGS | {"==": operator.eq, "!=": operator.ne}
BY_NAME: dict[str, Callable[[Any, Any], bool]] = {each.__name__: each for each in COMPARISONS.values()}
"""As `test` and dpkg spell them: lt, le, eq, ne, ge and gt."""
