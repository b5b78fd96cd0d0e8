"""A cell's contents as the pieces of Dockerfile instructions. Whatever a user wrote is quoted here."""

import json
import posixpath
import re
import shlex
from collections.abc import Sequence
from typing import Any

from imagegen.generate.images.addresses import Addresses, plain_http_host
from imagegen.generate.images.pins import LockedPins
from imagegen.matrix.cell import Cell
from imagegen.matrix.contents.model import Copy, PipInstall, Repository, Variable
from imagegen.matrix.sandbox import dockerfile_word
from imagegen.net.addresses import PYPI

DEADSNAKES = "https://ppa.launchpadcontent.net/deadsnakes/ppa/ubuntu"
DEADSNAKES_KEY = (
    "https://keyserver.ubuntu.com/pks/lookup?op=get&search=0xF23C5A6CF475977595C89F51BA6932366A755776"
)
"""The fingerprint is in https://github.com/deadsnakes/issues/issues/335."""
REQUIREMENTS = "/opt/requirements"
UBUNTU_UID = "1000"
"""From 24.04 on, Ubuntu's images have a user of their own with this number."""

_NEEDS_JSON = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]|<<|\\$|^(\[|--|#)")


def steps_of(cell: Cell, pins: LockedPins, mirrors: Addresses, has_certificates: bool) -> dict[str, Any]:
    contents, recipe, user = cell.contents, cell.recipe, cell.user
    source = recipe.python_source if recipe and cell.makes_venv else None
    repositories = list(contents.repositories)
    if recipe and source == "deadsnakes":
        repositories.append(Repository(source, DEADSNAKES, f"{recipe.ubuntu.codename} main", DEADSNAKES_KEY))
    repositories = [_mirrored(each, mirrors) for each in repositories]
    earlier = cell.parent and cell.parent.user
    is_new_user = contents.user and contents.user != earlier and contents.user.name != "root"
    index = _index_options(mirrors)
    mounts = "".join(
        f"--mount=from=builder,source={path},target={path} \\\n    " for path in contents.mounted
    )
    return {
        "inherited": sorted(cell.inherited),
        "becomes_root": bool(earlier or (contents.user and cell.parent and cell.is_foreign)),
        "needs_certificates": not has_certificates and any("https:" in each.url for each in repositories),
        "repositories": list(map(_repository, repositories)),
        # A parent may have put another Python first on PATH.
        "system_bin": "/usr/bin/" if cell.parent else "",
        "uses_uv": source == "uv",
        "has_old_pip": bool(recipe and recipe.ubuntu.old_pip and source),
        "index": index,
        "env": [f"{variable.name}={_value(variable)}" for variable in contents.env],
        "pip_command": "/opt/venv/bin/pip" if cell.venv else "python3 -m pip",
        "constraints": [f"{name}=={version}" for name, version in sorted(pins.python.items())],
        "pip": [_pip(install, index) for install in contents.pip],
        "secrets": _secrets_flags(contents.secrets) + _exports(contents.secrets, " && \\\n    "),
        "builder": [_copy(each, "--from=builder") for each in contents.built],
        "new_user": contents.user and is_new_user and contents.user._asdict(),
        "ubuntu_uid": UBUNTU_UID,
        "workdir": contents.workdir,
        "copy": [_copy(each) for each in contents.copy],
        "run": [mounts + _run(script, contents.secrets) for script in contents.run],
        "user": (user.uid or user.name) if user and user.name != "root" else None,
        "entrypoint": None if contents.entrypoint is None else _json(contents.entrypoint),
        "cmd": None if contents.cmd is None else _json(contents.cmd),
    }


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _mirrored(repository: Repository, mirrors: Addresses) -> Repository:
    key = mirrors.url(repository.key) if "://" in repository.key else repository.key
    return repository._replace(url=mirrors.url(repository.url), key=key)


def _repository(repository: Repository) -> dict[str, Any]:
    # apt tells the format of a key by the ending of its name.
    keyring = f"/usr/share/keyrings/{repository.name}.{'gpg' if repository.is_binary else 'asc'}"
    is_remote = "://" in repository.key
    fetch = f"ADD {repository.key} {keyring}" if is_remote else f"COPY {_copy(Copy(repository.key, keyring))}"
    return {**repository._asdict(), "keyring": keyring, "fetch": fetch}


def _index_options(mirrors: Addresses) -> list[str]:
    """None unless the matrix file has a mirror of PyPI."""
    if (index := mirrors.url(PYPI)) == PYPI:
        return []
    return [f"--index-url={index}", *(f"--trusted-host={host}" for host in [plain_http_host(index)] if host)]


def _value(variable: Variable) -> str:
    pieces = (
        f"${{{piece}}}" if place % 2 else dockerfile_word(piece)[1:-1]
        for place, piece in enumerate(variable.pieces)
    )
    return f'"{"".join(pieces)}"'


def _pip(install: PipInstall, index: Sequence[str]) -> dict[str, Any]:
    files = {path: posixpath.normpath(f"{REQUIREMENTS}/{path}") for path in install.files}
    return {
        "files": [_copy(Copy(*pair)) for pair in files.items()],
        "options": [*index, *install.options],
        "lines": [
            *(f"-r {shlex.quote(path)}" for path in files.values()),
            *map(shlex.quote, install.requirements),
        ],
    }


def _copy(copy: Copy, *flags: str) -> str:
    paths = [copy.source, copy.destination]
    owner, mode = copy.owner and f"--chown={copy.owner}", copy.mode and f"--chmod={copy.mode}"
    is_plain = all(re.fullmatch(r"[\w./*][\w./*+=@~-]*", path) for path in paths)
    return " ".join(filter(None, [*flags, owner, mode, " ".join(paths) if is_plain else _json(paths)]))


def _secrets_flags(secrets: Sequence[str]) -> str:
    return "".join(f"--mount=type=secret,id={name} \\\n    " for name in secrets)


def _exports(secrets: Sequence[str], separator: str) -> str:
    """A secret that a build is not given, as in a fork's pull request, is empty."""
    return "".join(f'export {name}="$(cat /run/secrets/{name} 2>/dev/null)"{separator}' for name in secrets)


def _run(script: str, secrets: Sequence[str]) -> str:
    """What Docker could misread goes in the JSON form, which needs no newer syntax as a heredoc would."""
    if not _NEEDS_JSON.search(script):
        return _secrets_flags(secrets) + _exports(secrets, "; \\\n    ") + script
    lines = (_json(line)[1:-1] for line in (_exports(secrets, "\n") + script).split("\n"))
    # Docker drops a line that looks like a comment, even in the middle of an instruction.
    body = "\\n\\\n".join(re.sub(r"^(\s*)#", r"\1\\u0023", line) for line in lines)
    return f'{_secrets_flags(secrets)}["/bin/sh", "-ec", "\\\n{body}"]'
