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
