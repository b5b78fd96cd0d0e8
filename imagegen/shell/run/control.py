"""Lists, conditionals and loops."""

from collections.abc import Callable
from functools import partial

from imagegen.machine.values import PRESUMED, Status, is_known, why_unknown
from imagegen.shell.interface import Shell
from imagegen.shell.patterns import glob_matches
from imagegen.shell.run.branching import either
from imagegen.shell.run.expansion import Expander
from imagegen.shell.signals import Break, Continue
from imagegen.shell.syntax import tree


def _on(shell: Shell, status: Status, success: Callable[[], Status], failure: Callable[[], Status]) -> Status:
    if status is None or status is PRESUMED:
        return either(shell, success, failure)
    return failure() if status else success()


def run_and_or(shell: Shell, node: tree.AndOr) -> Status:
    def run(index: int) -> Status:
        if index == len(node.operators):
            return shell.run(node.commands[index])
        return shell.test(node.commands[index], handled="||" in node.operators[index:])

    status = run(0)
    for index, operator in enumerate(node.operators, 1):
        if operator == "||":
            status = _on(shell, status, lambda: 0, partial(run, index))
        elif status is PRESUMED:
            status = PRESUMED if (result := run(index)) == 0 else result
        else:
            status = _on(shell, status, partial(run, index), partial(int, status or 1))
        shell.process.status = status
    return status


def run_if(shell: Shell, node: tree.If) -> Status:
    otherwise = node.otherwise or tree.Sequence([])
    return _on(shell, shell.test(node.condition), lambda: shell.run(node.then), lambda: shell.run(otherwise))


def _iterate(shell: Shell, body: tree.Node) -> Status:
    try:
        return shell.run(body)
    except Continue as flow:
        if flow.levels > 1:
            raise Continue(0, flow.levels - 1) from None
        return 0


def _leave(flow: Break) -> Status:
    if flow.levels > 1:
        raise Break(0, flow.levels - 1)
    return 0


def run_while(shell: Shell, node: tree.While) -> Status:
    status: Status = 0
    try:
        while True:
            condition = shell.test(node.condition)
            if condition is None or condition is PRESUMED:
                return either(shell, lambda: _repeat_unknown_times(shell, node.body), lambda: 0)
            if bool(condition) != node.until:
                return status
            status = _iterate(shell, node.body)
            if node.step:
                shell.test(node.step)
    except Break as flow:
        return _leave(flow)


def _repeat_unknown_times(shell: Shell, body: tree.Node) -> Status:
    """One round stands for them all, and what it changes is unknown from then on."""
    before, reason = dict(shell.process.variables), shell.doubt
    try:
        status = _iterate(shell, body)
    except Break as flow:
        return _leave(flow)
    changed = [name for name, value in shell.process.variables.items() if before.get(name) != value]
    shell.forget(changed, f"a value that depends on {reason}")
    return status


def run_for(shell: Shell, node: tree.For) -> Status:
    items = shell.process.arguments if node.words is None else Expander(shell).fields(node.words)
    status: Status = 0
    try:
        for item in items:
            shell.process.assign(node.name, item)
            if is_known(item):
                status = _iterate(shell, node.body)
            else:
                shell.doubt = why_unknown(item)
                status = either(shell, lambda: _repeat_unknown_times(shell, node.body), lambda: 0)
    except Break as flow:
        return _leave(flow)
    return status


def run_case(shell: Shell, node: tree.Case) -> Status:
    shell.place = shell.locate(node.subject.offset)
    subject = Expander(shell).text(node.subject)

    def run_arm(index: int) -> Status:
        arm = node.arms[index]
        status = shell.run(arm.body)
        if arm.terminator == ";;" or index + 1 == len(node.arms):
            return status
        return run_arm(index + 1) if arm.terminator == ";&" else choose(index + 1, status)

    def choose(start: int, unmatched: Status) -> Status:
        possible: list[Callable[[], Status]] = []
        last: Callable[[], Status] = lambda: unmatched  # noqa: E731
        for index, arm in enumerate(node.arms[start:], start):
            patterns = [Expander(shell).pattern(word) for word in arm.patterns]
            matches = [glob_matches(pattern, subject) for pattern in patterns]
            if any(matches):
                last = partial(run_arm, index)
                break
            if None in matches:
                shell.doubt = why_unknown(subject, *patterns)
                possible.append(partial(run_arm, index))
        return either(shell, *possible, last) if possible else last()

    return choose(0, 0)
