"""What git says of the checkout. Only these fixed questions are asked, and none of them runs a hook."""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from imagegen.git import git_output

_SECONDS = 10
_DESCRIBE_OPTION = re.compile(
    r"--(tags|first-parent|long|abbrev=\d\d?|(match|exclude)=[\w*?.\[\]-]+)", re.ASCII
)


class Git:
    """Each answer is empty where there is no git, no repository or no such fact."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._descriptions: dict[tuple[str, ...], str] = {}

    @cached_property
    def commit(self) -> str:
        return self._ask("rev-parse", "--verify", "--quiet", "HEAD")

    @cached_property
    def repository(self) -> str:
        """As `owner/name`. In a fork's clone, the workflows' conditions name the upstream."""
        remotes = self._ask("config", "--local", "--get-regexp", r"^remote\.(origin|upstream)\.url$")
        names = re.findall(r"(?m)^remote\.(\w+)\.url .*github.*[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$", remotes)
        return str(max(names)[1]) if names else ""

    @cached_property
    def default_branch(self) -> str:
        head = self._ask("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
        usual = self._ask(
            "for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads/main", "refs/heads/master"
        )
        return head.removeprefix("refs/remotes/origin/") or usual.partition("\n")[0]

    @cached_property
    def tags(self) -> list[str]:
        """Those of the commit that is checked out."""
        return self._ask(
            "for-each-ref", "--points-at=HEAD", "--format=%(refname:lstrip=2)", "refs/tags"
        ).split()

    def described(self, options: Sequence[str]) -> str:
        """What `git describe` says. An option such as --dirty may run a program, and is not passed on."""
        if not all(map(_DESCRIBE_OPTION.fullmatch, options)):
            return ""
        if (key := tuple(options)) not in self._descriptions:
            self._descriptions[key] = self._ask("describe", *options)
        return self._descriptions[key]

    def _ask(self, *arguments: str) -> str:
        if not (self._root / ".git").exists():
            return ""
        # A runner has none of the user's own settings, such as the length of a short commit.
        environment = {"PATH": os.environ.get("PATH", os.defpath)}
        answer = git_output(self._root, *arguments, environment=environment, seconds=_SECONDS) or ""
        return os.fsencode(answer).decode("ascii", "replace").strip()
