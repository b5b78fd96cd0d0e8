"""One entry under `packages`, `pip`, `copy` and the like, read for one cell."""

import posixpath
import re
import shlex
from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

from imagegen.document import NOTHING, Node
from imagegen.matrix.contents.model import Copy, PipInstall, Repository, User
from imagegen.matrix.filling import Names, filled_line, filled_script
from imagegen.matrix.values import safe_name

_PACKAGE = re.compile(r"[a-z0-9][a-z0-9+.-]*(:[a-z0-9]+)?(=[A-Za-z0-9*][A-Za-z0-9+.:~*-]*)?")
_PATH = (r"""[^\\$"']+""", "a path with no backslash, quote or $")
_URL = (r"https?://[\w.:/~+%?=&-]+", "an http or https URL with no password")
_ACCOUNT = r"[a-z_][a-z0-9_-]{0,31}"
_ID = (r"[1-9][0-9]{0,8}", "a number above 0")


def _shaped(node: Node, names: Names, pattern: str, shape: str) -> str:
    if not re.fullmatch(pattern, text := filled_line(node, names), re.ASCII):
        raise node.error(f"{node.key!r} must be {shape}" + ("" if "@" in text else f", but is {text!r}"))
    return text


def _keys(node: Node, required: Collection[str], optional: Collection[str]) -> Mapping[str, Node]:
    if not isinstance(node.value, dict):
        raise node.expected(f"a mapping with {' and '.join(map(repr, required))}")
    keys = node.mapping([*required, *optional, "only", "skip"])
    if missing := next((key for key in required if keys.get(key, NOTHING).value is None), None):
        raise node.error(f"this entry of {node.key!r} has no {missing!r}")
    return {key: child for key, child in keys.items() if child.value is not None}


def _optional(keys: Mapping[str, Node], key: str, names: Names, pattern: str, shape: str) -> str:
    return _shaped(keys[key], names, pattern, shape) if key in keys else ""


def read_packages(node: Node, names: Names) -> list[str]:
    words = filled_line(node, names).replace(",", " ").split()
    if wrong := next((word for word in words if not _PACKAGE.fullmatch(word)), None):
        raise node.error(f"{wrong!r} is not a package: expected NAME or NAME=VERSION, the name in lower case")
    return words


def read_repository(node: Node, names: Names) -> list[Repository]:
    keys = _keys(node, ("url", "key"), ("suite", "components", "name", "key_format"))
    url = _shaped(keys["url"], names, *_URL)
    suite = _optional(keys, "suite", names, r"[\w./+-]+", "one word, such as jammy") or "/"
    components = [
        _shaped(item, names, r"[\w./+ -]+", "words such as main")
        for item in keys.get("components", Node(None if suite.endswith("/") else "main")).items()
    ]
    is_remote = "://" in filled_line(keys["key"], names)
    key = _shaped(keys["key"], names, *_URL) if is_remote else _source(keys["key"], names)
    address = urlsplit(url)
    name = _optional(keys, "name", names, r"\w[\w.-]*", "one word") or safe_name(
        address.netloc + address.path
    )
    key_format = _optional(keys, "key_format", names, "asc|gpg", "asc or gpg") or key.rpartition(".")[2]
    return [Repository(name, url, " ".join([suite, *components]), key, key_format == "gpg")]


def read_pip(node: Node, names: Names) -> list[PipInstall]:
    """An entry with `options` is a command of its own."""
    keys = _keys(node, ("value",), ("options",)) if isinstance(node.value, dict) else {"value": node}
    options = [word for item in keys.get("options", NOTHING).items() for word in _words(item, names)]
    requirements, files = [], []
    for item in keys["value"].items():
        text = filled_line(item, names)
        if listed := re.fullmatch(r"(?:-r|--requirement)[ =]*(.+)", text):
            files.append(_source(Node(listed[1], item.file, item.line, item.key), {}))
        else:
            requirements.append(_requirement(item, text))
    return [PipInstall(tuple(requirements), tuple(files), tuple(options))]


def _requirement(node: Node, text: str) -> str:
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        if not re.match(r"(git\+)?https?://\S+$", text):
            Requirement(text)
    except InvalidRequirement as error:
        hint = "; write options as {value: NAME, options: ...}" if re.search(r"(^| )-", text) else ""
        hint = hint or ("; quote a range that has a comma" if text[:1] in "<>!=~" else "")
        raise node.error(f"{text!r} is not a requirement{hint}\n{error}") from error
    return text


def _words(node: Node, names: Names) -> list[str]:
    try:
        return shlex.split(filled_script(node, names))
    except ValueError as error:
        raise node.error(f"in {node.key!r}: {str(error).lower()}") from error


def _source(node: Node, names: Names) -> str:
    path = _shaped(node, names, *_PATH)
    if posixpath.isabs(path) or posixpath.normpath(path).split("/")[0] == "..":
        raise node.error(f"{path!r} is outside the build context; name a path inside it, or set 'context'")
    return path


def read_path(node: Node, names: Names) -> list[str]:
    return [_shaped(node, names, f"/({_PATH[0]})?", "an absolute path with no backslash, quote or $")]


def read_copy(node: Node, names: Names) -> list[Copy]:
    keys = _keys(node, ("from", "to"), ("owner", "mode"))
    return [_copy(_source(keys["from"], names), keys, names)]


def read_built(node: Node, names: Names) -> list[Copy]:
    """A path alone keeps its place."""
    is_mapping = isinstance(node.value, dict)
    keys = _keys(node, ("from", "to"), ("owner", "mode")) if is_mapping else {"from": node, "to": node}
    (source,) = read_path(keys["from"], names)
    if not is_mapping and re.search(r"[*?\[]", posixpath.basename(source)):
        return [Copy(source, posixpath.join(posixpath.dirname(source), ""))]
    return [_copy(source, keys, names)]


def read_mounted(node: Node, names: Names) -> list[str]:
    return [_shaped(node, names, r"/[\w./+-]+", "an absolute path of letters, digits and ._+-")]


def _copy(source: str, keys: Mapping[str, Node], names: Names) -> Copy:
    owner = _optional(keys, "owner", names, r"[\w-]+(:[\w-]+)?", "USER or USER:GROUP")
    mode = _optional(keys, "mode", names, r"[0-7]{3,4}", "an octal mode, such as 755")
    return Copy(source, read_path(keys["to"], names)[0], owner, mode)


def read_run(node: Node, names: Names) -> list[str]:
    if isinstance(node.value, dict):
        raise node.expected("a command, in quotes if it holds a colon and a space, or have it under 'value'")
    return [script] if (script := filled_script(node, names)) else []


def read_secret(node: Node, names: Names) -> list[str]:
    return [_shaped(node, names, r"[A-Za-z_]\w*", "the name of a secret, such as HF_TOKEN")]


def read_user(node: Node, names: Names) -> list[User]:
    keys = _keys(node, ("name",), ("uid", "gid")) if isinstance(node.value, dict) else {"name": node}
    name = _shaped(keys["name"], names, _ACCOUNT, "a name such as app, with a number under 'uid'")
    if name == "root":
        return [User(name)]
    return [User(name, _optional(keys, "uid", names, *_ID), _optional(keys, "gid", names, *_ID))]


def read_command(node: Node, names: Names) -> list[tuple[str, ...]]:
    """A list is taken word for word, and one text is split as a shell would."""
    if isinstance(node.value, list):
        return [tuple(filled_line(word, names) for word in node.value)]
    return [tuple(_words(node, names))]
