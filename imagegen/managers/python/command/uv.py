"""uv's settings and options, as a request. uv reads nothing of pip's."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from imagegen import codes
from imagegen.machine.values import Place, is_known, place_of, to_text, why_unknown
from imagegen.managers.python.command.options import TRUE_WORDS, Options, Tool, options_of, parse
from imagegen.managers.python.command.projects import read_project, read_toml, table_at
from imagegen.managers.python.command.request import Request, Wanted
from imagegen.managers.python.command.requirements import (
    FileReader,
    local_or_url,
    named_in_command,
    read_requirement,
)
from imagegen.managers.python.command.surroundings import Surroundings
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.archives import normal_name
from imagegen.net.addresses import PYTORCH_INDEXES

_TORCH_PACKAGES = ("torch", "torchvision", "torchaudio")
_VARIABLES = {
    "UV_BREAK_SYSTEM_PACKAGES": "--break-system-packages",
    "UV_CONSTRAINT": "--constraints",
    "UV_DEFAULT_INDEX": "--default-index",
    "UV_EXCLUDE": "--excludes",
    "UV_EXCLUDE_NEWER": "--exclude-newer",
    "UV_EXTRA_INDEX_URL": "--extra-index-url",
    "UV_FIND_LINKS": "--find-links",
    "UV_FROZEN": "--frozen",
    "UV_INDEX": "--index",
    "UV_INDEX_STRATEGY": "--index-strategy",
    "UV_INDEX_URL": "--index-url",
    "UV_LOCKED": "--locked",
    "UV_MANAGED_PYTHON": "--managed-python",
    "UV_NO_BUILD_ISOLATION": "--no-build-isolation",
    "UV_NO_CONFIG": "--no-config",
    "UV_NO_DEV": "--no-dev",
    "UV_NO_SOURCES": "--no-sources",
    "UV_CONFIG_FILE": "--config-file",
    "UV_OVERRIDE": "--overrides",
    "UV_PRERELEASE": "--prerelease",
    "UV_PROJECT": "--project",
    "UV_PYTHON": "--python",
    "UV_REQUIRE_HASHES": "--require-hashes",
    "UV_RESOLUTION": "--resolution",
    "UV_SYSTEM_PYTHON": "--system",
    "UV_TORCH_BACKEND": "--torch-backend",
    "UV_VENV_SEED": "--seed",
}
_LISTS = ("--constraints", "--overrides", "--index", "--extra-index-url", "--find-links")
_UNFOLLOWED = (
    "--python-version --python-platform --exclude-newer --exclude-newer-package --group --excludes "
    "--prerelease-package --upgrade-group --offline --exclude-dependencies --dependency-metadata"
).split()


def uv_options(tool: Tool, command: str, words: Sequence[str], around: Surroundings) -> Options:
    """The command's words, after what uv.toml, pyproject.toml and the UV_ variables say.

    `--directory` moves `around` there.
    """
    options = parse(tool, command, words, around.place)
    options = options.after(_variables(tool, command, options, around.variables))
    around.directory = around.path(options.last("--directory") or ".")
    known = options_of(tool, command)
    for table in () if options.has("--no-config", "--isolated") else _settings(options, around):
        pip_table = table_at(table, "pip") if command.startswith("pip") else {}
        found = [pair for key, value in {**table, **pip_table}.items() for pair in _as_options(key, value)]
        found = [(known[name].main if name in known else name, value) for name, value in found]
        # Of two lists, the nearer one's entries come first. Of two values, the nearer one counts.
        options.given += [pair for pair in found if pair[0] in _LISTS]
        options = options.after(pair for pair in found if pair[0] not in _LISTS)
    return options


def _variables(
    tool: Tool, command: str, given: Options, variables: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    known = options_of(tool, command)
    for variable, name in _VARIABLES.items():
        if not (value := variables.get(variable)) or name not in known or given.has(name):
            continue
        if known[name].takes_value:
            parts = value.split("," if name == "--find-links" else None) if name in _LISTS else [value]
            yield from ((name, part) for part in parts)
        elif not is_known(value):
            raise Undecided(f"{variable} is {why_unknown(value)}")
        elif value.lower() in TRUE_WORDS:
            yield name, variable


def folders_up(directory: str) -> Iterator[str]:
    yield directory
    while directory != "/":
        yield (directory := posixpath.dirname(directory))


def _settings(options: Options, around: Surroundings) -> Iterator[dict[str, Any]]:
    """The nearest first: the project's, the user's, the system's."""
    if named := options.last("--config-file"):
        yield read_toml(around.read(named, around.place), named)
        return
    for folder in folders_up(around.path(options.last("--project") or ".")):
        own, project = around.path("uv.toml", folder), around.path("pyproject.toml", folder)
        if text := around.settings_file(own):
            yield read_toml(text, own)
            break
        if (text := around.settings_file(project)) and "[tool.uv" in text.content:
            yield table_at(read_toml(text, project), "tool", "uv")
            break
    for path in (f"{around.config_home}/uv/uv.toml", "/etc/uv/uv.toml"):
        if text := around.settings_file(path):
            yield read_toml(text, path)


def _as_options(key: str, value: object) -> Iterator[tuple[str, str]]:
    for each in value if isinstance(value, list) else [value]:
        if key == "index" and isinstance(each, dict):
            if not each.get("explicit"):
                kind = "--find-links" if each.get("format") == "flat" else "--index"
                yield "--default-index" if each.get("default") else kind, str(each.get("url", ""))
        elif each is not False and key != "package":  # It says what the project is, unlike --package.
            yield f"--{key}", str(each)


def uv_request(tool: Tool, options: Options, around: Surroundings) -> Request:
    if unfollowed := options.first_of(_UNFOLLOWED):
        raise Undecided(f"the check does not follow uv's {unfollowed[2:]}")
    if options.has("--user"):
        raise Refused(codes.PIP_USAGE, "uv does not support --user", fix="use a venv, or --system")
    if not (options.operands or options.has("--editable", "--requirements")):
        raise Refused(codes.PIP_USAGE, "uv is given nothing to install")
    request = Request(tool, doubts=list(around.unread_settings))
    files = FileReader(request, around)
    request.wanted += named_in_command(options, tool, around)
    lists = {
        "--requirements": request.wanted,
        "--constraints": request.constraints,
        "--overrides": request.overrides,
    }
    for option, into in lists.items():
        for name in options.all(option):
            place = place_of(name, around.place)
            if name.endswith((".toml", "setup.py", "setup.cfg")):
                into += _project_requirements(around.path(name), place, options, request, around)
            else:
                files.read(name if name == "-" else local_or_url(name, around), place, into)
    for option, into in (
        ("--constraint-dependencies", request.constraints),
        ("--override-dependencies", request.overrides),
    ):
        into += [read_requirement(text, around.place, tool, around) for text in options.all(option)]
    _choose_indexes(request, options, files.options, around)

    for name, value in (*options.given, *files.options.given):
        if name in ("--no-binary", "--only-binary"):
            request.choose_format(name, value)
    request.only_binary |= {":all:"} if options.has("--no-build") else set()
    request.prereleases = "allow" if options.has("--pre") else options.last("--prerelease") or ""
    request.resolution = options.last("--resolution") or "highest"
    request.upgrade = _names(options, "--upgrade")
    request.reinstall = _names(options, "--reinstall")
    for text in options.all("--upgrade-package"):
        request.constraints.append(read_requirement(text, place_of(text, around.place), tool, around))
    request.no_deps = options.has("--no-deps")
    request.require_hashes = options.is_on("--require-hashes")
    request.isolates_builds = not options.has("--no-build-isolation", "--no-build-isolation-package")
    request.helps_builds = options.has("--extra-build-dependencies")
    return request


def _name_in(requirement: str) -> str:
    return normal_name(re.split(r"[^\w.-]", requirement)[0])


def _names(options: Options, flag: str) -> set[str]:
    names = set(map(_name_in, options.all(f"{flag}-package")))
    return names | {":all:"} if options.is_on(flag) else names


def _choose_indexes(request: Request, options: Options, in_files: Options, around: Surroundings) -> None:
    def address(value: str) -> str:
        return local_or_url(re.sub(r"^[\w.-]+=", "", value), around)

    default = options.last("--default-index") or options.last("--index-url") or in_files.last("--index-url")
    request.usual_index = around.variables.get("UV_DEFAULT_INDEX") or request.index
    request.index = address(default) if default else request.index
    extras = [*options.all("--index"), *options.all("--extra-index-url"), *in_files.all("--extra-index-url")]
    request.extra_indexes = [address(url) for value in extras for url in value.split()]
    request.find_links = [
        address(url) for url in (*options.all("--find-links"), *in_files.all("--find-links"))
    ]
    request.no_index = options.has("--no-index") or in_files.has("--no-index")
    request.index_strategy = options.last("--index-strategy") or "first-index"
    if backend := options.last("--torch-backend"):
        # `auto` looks for a driver, and a build has none.
        request.own_indexes = dict.fromkeys(
            _TORCH_PACKAGES, f"{PYTORCH_INDEXES}/{backend.replace('auto', 'cpu')}"
        )
        request.extra_indexes.append(request.own_indexes["torch"])
        request.doubts.append("--torch-backend sends more packages to PyTorch's index than the check knows")


def _project_requirements(
    path: str, place: Place, options: Options, request: Request, around: Surroundings
) -> list[Wanted]:
    around.find(path, place, "file")
    if not path.endswith("/pyproject.toml"):
        raise Undecided(f"the check does not read {to_text(path)}")
    project = read_project(posixpath.dirname(path), place, around)
    if project.metadata.doubt or project.has_uv_sources:
        raise Undecided(f"{to_text(path)} does not spell out what it requires, and from where")
    extras = (
        project.metadata.extras
        if options.has("--all-extras")
        else set(map(normal_name, options.all("--extra")))
    )
    return [
        read_requirement(text, project.place_of(text), request.tool, around)._replace(is_in_file=True)
        for extra, texts in project.requirements.items()
        if not extra or extra in extras
        for text in texts
        if _name_in(text) != normal_name(project.metadata.name)
    ]
