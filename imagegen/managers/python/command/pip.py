"""pip's settings and options, as a request."""

import configparser
import posixpath
from collections.abc import Iterator, Sequence

from imagegen import codes
from imagegen.machine.values import Place, is_known, place_of, to_text, why_unknown
from imagegen.managers.python.command.options import TRUE_WORDS, Options, Tool, options_of, parse
from imagegen.managers.python.command.request import Request
from imagegen.managers.python.command.requirements import FileReader, local_or_url, named_in_command
from imagegen.managers.python.command.surroundings import Surroundings
from imagegen.managers.python.errors import Refused, Undecided

_LISTS = "--extra-index-url --find-links --trusted-host --constraint --requirement --editable".split()
BOOLEANS = (*TRUE_WORDS, "n", "no", "f", "false", "off", "0")
_FLAGS_THAT_MATTER = (
    "--break-system-packages --no-index --pre --upgrade --no-deps --user --force-reinstall "
    "--ignore-installed --ignore-requires-python --prefer-binary --require-hashes --require-virtualenv "
    "--no-build-isolation --yes"
).split()
_UNFOLLOWED = (
    "--platform --python-version --implementation --abi --group --uploaded-prior-to --all-releases "
    "--only-final --requirements-from-script --only-deps"
).split()


def settings_files(around: Surroundings, prefix: str) -> dict[str, list[str]]:
    """By scope. A later file overrides an earlier one."""
    folders = (around.variables.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
    return {
        "global": [*(f"{folder}/pip/pip.conf" for folder in folders), "/etc/pip.conf"],
        "user": [f"{around.home}/.pip/pip.conf", f"{around.config_home}/pip/pip.conf"],
        "site": [posixpath.join(prefix, "pip.conf")],
    }


def read_settings(content: str, path: str, place: Place) -> configparser.RawConfigParser:
    parser = configparser.RawConfigParser()
    try:
        parser.read_string(content)
    except configparser.Error as error:
        cause = to_text(error.message.splitlines()[0])
        raise Refused(codes.PIP_USAGE, f"pip cannot read {to_text(path)}: {cause}", place) from None
    return parser


def _option_name(key: str) -> str:
    return "--" + key.lower().replace("_", "-").removeprefix("--")


def _settings(command: str, around: Surroundings, prefix: str, is_isolated: bool) -> dict[str, str]:
    scopes, named = settings_files(around, prefix), around.variables.get("PIP_CONFIG_FILE")
    if is_isolated or (named and around.files.find(around.path(named))):
        del scopes["user"]
    paths = [*(path for scope in scopes.values() for path in scope), *([named] if named else [])]
    sections: dict[str, dict[str, str]] = {"global": {}, command: {}}
    for path in () if named == "/dev/null" else paths:
        if text := around.settings_file(around.path(path)):
            parser = read_settings(text.content, path, text.start)
            for section in filter(parser.has_section, sections):
                sections[section] |= {_option_name(key): value for key, value in parser.items(section)}
    variables = {
        _option_name(name[4:]): around.variables[name] for name in around.variables if name[:4] == "PIP_"
    }
    layers = (*sections.values(), {} if is_isolated else variables)
    return {name: value for layer in layers for name, value in layer.items() if value}


def _defaults(tool: Tool, command: str, settings: dict[str, str]) -> Iterator[tuple[str, str]]:
    known = options_of(tool, command)
    for name, value in settings.items():
        if (option := known.get(name)) is None:
            continue
        if option.takes_value:
            yield from ((option.main, part) for part in (value.split() if option.main in _LISTS else [value]))
        elif option.main in _FLAGS_THAT_MATTER:
            if not is_known(value):
                raise Undecided(f"the setting {name[2:]} is {why_unknown(value)}")
            if value.lower() not in BOOLEANS:
                raise Refused(
                    codes.PIP_USAGE, f"pip's setting {name[2:]} is {to_text(value)!r}, not yes or no"
                )
            # This one setting names what is stored, so `0` turns isolation off.
            if (value.lower() in TRUE_WORDS) != (option.main == "--no-build-isolation"):
                yield option.main, name


def pip_options(tool: Tool, command: str, words: Sequence[str], around: Surroundings, prefix: str) -> Options:
    """The command's words, after what pip.conf and the PIP_ variables say."""
    options = parse(tool, command, words, around.place)
    return options.after(
        _defaults(tool, command, _settings(command, around, prefix, options.has("--isolated")))
    )


def pip_request(tool: Tool, options: Options, around: Surroundings) -> Request:
    if unfollowed := options.first_of(_UNFOLLOWED):
        raise Undecided(f"the check does not follow {unfollowed}")
    request = Request(tool, doubts=list(around.unread_settings))
    files = FileReader(request, around)
    for name in options.all("--constraint"):
        files.read(local_or_url(name, around), place_of(name, around.place), request.constraints)
    request.wanted += named_in_command(options, tool, around)
    for name in options.all("--requirement"):
        files.read(local_or_url(name, around), place_of(name, around.place), request.wanted)
    if not (options.operands or options.has("--editable", "--requirement", "--find-links")):
        raise Refused(codes.PIP_USAGE, "pip is given nothing to install")

    for name, value in options.given:
        _follow(request, name, value, around)
    for name, value in files.options.given:
        if name == "--index-url":  # In a file it replaces every index that was named before it.
            request.extra_indexes.clear()
            request.no_index &= not tool.is_before("22.2")
        _follow(request, name, value, around)
    if options.has("--upgrade"):
        is_eager = options.last("--upgrade-strategy") == "eager"
        request.upgrade = {":all:"} if is_eager else {":wanted:"}
    request.reinstall = {":all:"} if options.has("--force-reinstall") else set()
    request.ignore_installed = options.has("--ignore-installed", "--target")
    request.ignore_requires_python = options.has("--ignore-requires-python")
    request.no_deps = options.has("--no-deps")
    request.isolates_builds = not options.has("--no-build-isolation")
    request.require_hashes |= any(wanted.hashes for wanted in (*request.wanted, *request.constraints))
    request.is_legacy = "legacy-resolver" in options.all("--use-deprecated") or (
        tool.is_before("20.3") and "2020-resolver" not in options.all("--use-feature")
    )
    return request


def _follow(request: Request, name: str, value: str, around: Surroundings) -> None:
    """One of the options that a command and a requirements file may both hold."""
    match name:
        case "--index-url":
            request.usual_index, request.index = request.index, local_or_url(value, around)
        case "--extra-index-url" if value:
            request.extra_indexes.append(local_or_url(value, around))
        case "--find-links":
            request.find_links.append(local_or_url(value, around))
        case "--trusted-host":
            request.trusted_hosts.append(value)
        case "--no-binary" | "--only-binary":
            request.choose_format(name, value)
        case "--no-index":
            request.no_index = True
        case "--pre":
            request.prereleases = "allow"
        case "--prefer-binary":
            request.prefer_binary = True
        case "--require-hashes":
            request.require_hashes = True
