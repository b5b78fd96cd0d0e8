"""Which jobs and steps can lead to a build, judged without running any."""

import re
from collections.abc import Mapping

from imagegen.document import NOTHING, Node
from imagegen.inputs.workflows.actions.building import starts_builds
from imagegen.inputs.workflows.reach import RENAMES
from imagegen.inputs.workflows.session import MAX_CALL_DEPTH, Session

_ABOUT_IMAGES = re.compile(r"(?i)docker|image|container|bake|buildx")


def text_of(keys: Mapping[str, Node], key: str) -> str:
    value = keys.get(key, NOTHING).value
    return value if isinstance(value, str) else ""


class Survey:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._answers: dict[int, bool] = {}
        self._made: dict[int, Node] = {}

    def kept(self, job: Node, step: Node) -> Node:
        """One step to stand for a job in every run, as steps are told apart by identity."""
        return self._made.setdefault(id(job), step)

    def builds(self, node: Node, depth: int = 0) -> bool:
        """Of a job, a step, or the `runs` of an action."""
        if id(node) not in self._answers:
            self._session.count(node)
            self._answers[id(node)] = depth > 2 * MAX_CALL_DEPTH or self._builds(node.mapping(), depth)
        return self._answers[id(node)]

    def _builds(self, keys: Mapping[str, Node], depth: int) -> bool:
        uses, given = text_of(keys, "uses"), keys.get("with", NOTHING).mapping()
        if document := self._session.local(uses):
            inner = document.mapping()
            parts = [inner["runs"]] if "runs" in inner else inner.get("jobs", NOTHING).mapping().values()
            return any(self.builds(part, depth + 1) for part in parts) or self._has_command(given)
        if "/.github/workflows/" in uses:
            return bool(_ABOUT_IMAGES.search(" ".join([uses.rpartition("/")[2], *given])))
        if uses:
            return (
                starts_builds(uses, given)
                or starts_builds(text_of(given, "action"), ())
                or self._has_command(given)
            )
        if "steps" in keys:
            commands = str(keys.get("strategy", NOTHING).data()).replace("\\n", "\n")
            steps = keys["steps"].items()
            return any(self.builds(step, depth + 1) for step in steps) or (
                any(runs_expression(step) for step in steps) and self._session.reach.may_build(commands)
            )
        return self._session.reach.may_build(text_of(keys, "run"))

    def _has_command(self, given: Mapping[str, Node]) -> bool:
        """A command that an action or a called workflow is given to run."""
        keys = [key for key in given if re.search(r"(?i)command|cmd|script|^run$", key)]
        return any(self._session.reach.may_build(text_of(given, key)) for key in keys)

    def matters(self, step: Node) -> bool:
        """Whether the steps up to this one must be followed."""
        return self.builds(step) or renames(step) or runs_expression(step)


def renames(step: Node) -> bool:
    return bool(RENAMES.search(text_of(step.mapping(), "run")))


def runs_expression(step: Node) -> bool:
    """Whether the command itself comes from the matrix or an input."""
    return bool(
        re.search(
            r"(?m)^\s*(?:\S*sh\s+|make\s+)?\S*\$\{\{\s*(?:matrix|inputs)\.[\w.-]+\s*\}\}",
            text_of(step.mapping(), "run"),
        )
    )
