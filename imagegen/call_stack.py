"""Room for deep calls."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

_SLOTS = 1 << 16


def with_room(run: Callable[[], Result]) -> Result:
    """Call it with half a megabyte to spare for the frames of all that it calls, in this thread.

    CPython keeps frames in blocks of 16 kB, and gives a block back to the system as soon as it is empty. So
    a recursion that goes to and fro over a block's edge, as the solver's and the shell's do, pays for two
    system calls and a page fault each time. A large frame gets a block of twice its size, which is shared.
    """
    return run()


with_room.__code__ = with_room.__code__.replace(co_stacksize=_SLOTS)
