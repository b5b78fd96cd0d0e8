"""Each way that a workflow starts, as the `github` and `inputs` contexts of that run."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from imagegen.document import NOTHING, Node
from imagegen.inputs.workflows.git import Git
from imagegen.inputs.workflows.values import Partial, as_text, typed_scalar
from imagegen.machine.values import unknown

WORKSPACE = "/home/runner/work/repository/repository"
MAX_BRANCHES = 4

PULL_REQUESTS = ("pull_request", "pull_request_target", "pull_request_review", "pull_request_review_comment")
# The keys of an event's payload that only these events have.
_OWNERS = {
    "pull_request": PULL_REQUESTS,
    "number": PULL_REQUESTS,
    "head_commit": ("push",),
    "commits": ("push",),
    "release": ("release",),
    "schedule": ("schedule",),
    "workflow_run": ("workflow_run",),
    "client_payload": ("repository_dispatch",),
    "inputs": ("workflow_dispatch",),
}


@dataclass(frozen=True)
class Start:
    event: str
    """Empty where a caller in another repository decides."""
    ref: str
    payload: Mapping[str, Any] = field(default_factory=dict)
    is_spare: bool = False
    """A push to a side branch counts only for the jobs and steps that nothing else reaches."""


def triggers_of(document: Node) -> dict[str, Node]:
    node = document.mapping().get("on", NOTHING)
    return node.mapping() if isinstance(node.value, dict) else {item.text(): NOTHING for item in node.items()}


def declared_inputs(document: Node, event: str) -> dict[str, Node]:
    return triggers_of(document).get(event, NOTHING).mapping().get("inputs", NOTHING).mapping()


def default_inputs(declared: Mapping[str, Node]) -> dict[str, Any]:
    """What a form that nobody changes sends."""
    inputs: dict[str, Any] = {}
    for name, node in declared.items():
        keys = node.mapping()
        kind = keys.get("type", NOTHING).value
        default = keys.get("default") or next(iter(keys.get("options", NOTHING).items()), None)
        if kind == "boolean":
            value: Any = default is not None and as_text(typed_scalar(default)) == "true"
        elif default is not None and default.value:
            value = typed_scalar(default)
        elif typed_scalar(keys.get("required", NOTHING)) is True and default is None:
            value = unknown(f"inputs.{name}")
        else:
            value = 0 if kind == "number" else ""
        inputs[name.lower()] = value
    return inputs


class Project:
    """The repository as GitHub knows it."""

    def __init__(self, git: Git, given: Mapping[str, Any], usual_branch: str) -> None:
        self.git = git
        self._given = given
        self.branch = git.default_branch or usual_branch
        self.name = str(given.get("repository") or git.repository)
        self.commit = str(given.get("sha") or git.commit or unknown("github.sha"))

    def starts(self, document: Node) -> list[Start]:
        starts = [start for item in triggers_of(document).items() for start in self._starts(*item)]
        return sorted(starts, key=lambda start: (start.is_spare, start.event != "workflow_dispatch"))

    def _starts(self, event: str, node: Node) -> Iterator[Start]:
        default = f"refs/heads/{self.branch}"
        if event == "push":
            yield from self._pushes(node.mapping())
        elif event == "schedule":
            for entry in node.items():
                yield Start(event, default, {"schedule": entry.mapping().get("cron", NOTHING).value})
        elif event in PULL_REQUESTS:
            number = unknown("github.event.number")
            head = Partial(
                "github.event.pull_request.head", {"sha": self.commit, "ref": unknown("github.head_ref")}
            )
            request = Partial("github.event.pull_request", {"number": number, "head": head, "draft": False})
            ref = default if event == "pull_request_target" else f"refs/pull/{number}/merge"
            yield Start(event, ref, {"number": number, "pull_request": request})
        elif event == "release":
            tag = self._tag(["**"])
            yield Start(
                event, f"refs/tags/{tag}", {"release": Partial("github.event.release", {"tag_name": tag})}
            )
        elif event == "workflow_run":
            run = Partial("github.event.workflow_run", {"head_sha": self.commit})
            yield Start(event, default, {"workflow_run": run})
        elif event == "create":
            yield Start(event, f"refs/tags/{self._tag(['**'])}")
        elif event != "workflow_call":
            yield Start(event, default)

    def _pushes(self, filters: Mapping[str, Node]) -> Iterator[Start]:
        """A filter on branches alone leaves tags out, and one on tags alone leaves branches out."""
        branches, tags = (_patterns(filters, kind) for kind in ("branches", "tags"))
        if branches or not tags:
            is_default = _passes(self.branch, branches or ["**"])
            if is_default:
                yield Start("push", f"refs/heads/{self.branch}")
            others = [name for name in branches if name[:1] != "!" and name != self.branch]
            for index, pattern in enumerate(others[:MAX_BRANCHES]):
                yield Start("push", f"refs/heads/{_example(pattern)}", is_spare=is_default or index > 0)
        if (tags or not branches) and "!**" not in tags and "!*" not in tags:
            yield Start("push", f"refs/tags/{self._tag(tags or ['**'])}", is_spare=not tags)

    def _tag(self, patterns: list[str]) -> str:
        wanted = [pattern for pattern in patterns if pattern[:1] != "!"]
        unseen = _example(wanted[0] if len(wanted) == 1 else "*")
        return next((tag for tag in self.git.tags if _passes(tag, patterns)), unseen)

    def github(self, start: Start, inputs: Mapping[str, Any], workflow: str, *, is_named: bool) -> Partial:
        """Unless `is_named`, the repository may be any: this may be a fork's clone."""
        owner, _, name = self.name.partition("/") if is_named else ("", "", "")
        owner, name = (
            owner or unknown("github.repository_owner"),
            name or unknown("github.event.repository.name"),
        )
        repository = {"name": name, "full_name": f"{owner}/{name}", "default_branch": self.branch}
        payload: dict[str, Any] = {"repository": Partial("github.event.repository", repository)}
        known = {
            "repository": f"{owner}/{name}",
            "repository_owner": owner,
            "actor": owner,
            "sha": self.commit,
            "workflow": workflow,
            "workspace": WORKSPACE,
            "server_url": "https://github.com",
            "api_url": "https://api.github.com",
            "run_attempt": "1",
        }
        if start.event:
            is_request = start.event in PULL_REQUESTS
            payload |= {key: None for key, events in _OWNERS.items() if start.event not in events}
            known |= {
                "event_name": start.event,
                "ref": start.ref,
                "ref_name": start.ref.split("/", 2)[2],
                "ref_type": "tag" if start.ref.startswith("refs/tags/") else "branch",
                "head_ref": unknown("github.head_ref") if is_request else "",
                "base_ref": self.branch if is_request else "",
            }
        if start.event in ("push", "workflow_dispatch"):
            payload["ref"] = start.ref
        if inputs:
            payload["inputs"] = {key: as_text(value) for key, value in inputs.items()}
        event = Partial("github.event", {**payload, **start.payload})
        return _overlaid(Partial("github", {**known, "event": event}), self._given)


def _overlaid(context: Partial, given: Mapping[str, Any]) -> Partial:
    known = dict(context.known)
    for key, value in given.items():
        below = known.get(key)
        inner = below if isinstance(below, Partial) else Partial(f"{context.name}.{key}")
        known[key] = _overlaid(inner, value) if isinstance(value, dict) else value
    return Partial(context.name, known)


def _patterns(filters: Mapping[str, Node], kind: str) -> list[str]:
    if ignored := filters.get(f"{kind}-ignore", NOTHING).items():
        return ["**", *(f"!{item.text()}" for item in ignored)]
    return [item.text() for item in filters.get(kind, NOTHING).items() if item.value]


def _passes(name: str, patterns: list[str]) -> bool:
    """The last pattern that matches decides. GitHub's `+` repeats a character, which `*` covers."""
    matching = [each for each in patterns if fnmatchcase(name, each.removeprefix("!").replace("+", "*"))]
    return bool(matching) and not matching[-1].startswith("!")


def _example(pattern: str) -> str:
    """A name that the pattern takes, of which only the part before the first wildcard is known."""
    return re.sub(r"(.\?|[*\[+]).*", unknown("github.ref_name"), pattern)
