"""Redirections."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from imagegen.shell.interface import Shell
from imagegen.shell.run.expansion import Expander
from imagegen.shell.signals import ShellError
from imagegen.shell.state import Descriptor
from imagegen.shell.streams import FileError
from imagegen.shell.syntax.tree import Redirect


def apply(shell: Shell, redirects: Sequence[Redirect]) -> None:
    """Raises FileError where a file cannot be opened."""
    for redirect in redirects:
        operator = redirect.operator
        try:
            target = Expander(shell).text(redirect.target)
        except ShellError as error:
            if not operator.startswith("<<"):
                raise
            raise FileError(str(error)) from None
        numbers = [redirect.descriptor]
        descriptor: Descriptor
        if operator.startswith("<<"):
            descriptor = shell.new_pipe(f"{target}\n" if operator == "<<<" else target)
        elif operator in ("<&", ">&") and (target.isdecimal() or target == "-"):
            descriptor = None if target == "-" else shell.process.descriptors.get(int(target[:4]))
        elif operator[0] == "<":
            descriptor = shell.new_pipe(shell.read_file(target))
        else:
            descriptor = shell.open_for_writing(target, append=operator.endswith(">>"))
            numbers = [1, 2] if "&" in operator else numbers
        shell.process.descriptors = {**shell.process.descriptors, **dict.fromkeys(numbers, descriptor)}


@contextmanager
def applied(shell: Shell, redirects: Sequence[Redirect]) -> Iterator[None]:
    if not redirects:
        yield
        return
    before = shell.process.descriptors
    try:
        apply(shell, redirects)
        yield
    finally:
        for descriptor in set(shell.process.descriptors.values()) - set(before.values()):
            shell.close(descriptor)
        shell.process.descriptors = before
