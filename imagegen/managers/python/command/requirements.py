"""Requirements, as words of a command and as lines of a file."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from urllib.parse import unquote, urljoin

from packaging.markers import InvalidMarker, Marker

from imagegen import codes
from imagegen.findings import Edit, Repair
from imagegen.machine.values import Place, is_known, known_pieces, place_of, to_text, why_unknown
from imagegen.managers.python.command.options import Options, Tool, parse
from imagegen.managers.python.command.request import Request, Wanted
from imagegen.managers.python.command.surroundings import Surroundings, Text
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.archives import SDIST_SUFFIXES, normal_name
from imagegen.managers.python.formats.metadata import lenient_requirement, strict_requirement

MAX_FILES = 100
MAX_LINES = 50_000
_URL = re.compile(r"(https?|file|ftp|(git|hg|svn|bzr)(\+\w+)?):", re.IGNORECASE)
_NAME = r"([A-Za-z0-9][\w.-]*)\s*(?:\[([\w\s,.-]*)\])?"
_NAME_AT = re.compile(rf"{_NAME}\s*@\s*(.+)")
_EGG = re.compile(rf"[#&]egg={_NAME}")
_PATH_WITH_EXTRAS = re.compile(r"(.+?)(?:\[([\w\s,.-]*)\])?")
_OLD_REQUIREMENT = re.compile(
    rf"{_NAME}\s*\(?\s*([<>]=?|[=!~]=)[^;\s)]*(\s*,?\s*([<>]|[=!~]=)[^;\s)]*)*\)?\s*(;.*)?"
)
_NO_VERSION = re.compile(rf"{_NAME}\s*==(\+\w+)?")
_COMMENT = re.compile(r"(^|\s)#.*")
_VARIABLE = re.compile(r"\$\{([A-Z0-9_]+)\}")
_HASH = re.compile(r"--hash[=\s]\s*(\S+)")
_FILE_OPTIONS = frozenset(
    "--index-url --extra-index-url --no-index --find-links --no-binary --only-binary --prefer-binary "
    "--require-hashes --pre --trusted-host --use-feature".split()
)
_COMMAND_ONLY = frozenset(
    "--no-deps --no-build-isolation --upgrade --no-cache-dir --user --force-reinstall --ignore-installed "
    "--break-system-packages".split()
)


def is_url(location: str) -> bool:
    return _URL.match(location) is not None


def _extras(text: str | None) -> frozenset[str]:
    return frozenset(normal_name(extra) for extra in re.findall(r"[\w.-]+", text or ""))


def local_or_url(location: str, around: Surroundings) -> str:
    """A URL as it is, and anything that means a file in the image as its full path."""
    if location.lower().startswith("file:"):
        return around.path(unquote(re.sub(r"^file:(//(localhost)?)?|#.*", "", location, flags=re.IGNORECASE)))
    return location if is_url(location) or not is_known(location[:1]) else around.path(location)


def read_requirement(
    text: str, place: Place, tool: Tool, around: Surroundings, is_path: bool = False
) -> Wanted:
    text = text.strip()
    named = _NAME_AT.fullmatch(text)
    what, marker = [
        *re.split(r";\s|\s;" if named or is_url(text) else ";", named[3] if named else text, maxsplit=1),
        "",
    ][:2]
    what = what.strip()
    if named or is_url(what):
        name, extras = found.group(1, 2) if (found := named or _EGG.search(what)) else ("", None)
        located = Wanted(text, place, normal_name(name), _extras(extras), location=local_or_url(what, around))
        return located._replace(marker=_marker(marker, text, place))
    path, extras = found.groups() if (found := _PATH_WITH_EXTRAS.fullmatch(what)) else ("", None)
    if is_path or "/" in path or path.startswith(".") or path.endswith((".whl", *SDIST_SUFFIXES)):
        return Wanted(
            text, place, "", _extras(extras), marker=_marker(marker, text, place), location=around.path(path)
        )
    if not is_known(text):
        if start := re.match(rf"{_NAME}\s*[<>=!~]", known_pieces(text)[0]):
            doubt = f"the version of {start[1]} is {why_unknown(text)}"
            return Wanted(text, place, normal_name(start[1]), _extras(start[2]), doubt=doubt)
        raise Undecided(f"a requirement is {why_unknown(text)}")
    is_lenient = tool.name == "pip" and (tool.version is None or tool.is_before("24.1"))
    if requirement := strict_requirement(text) or (
        (is_lenient or tool.name == "uv") and lenient_requirement(text)
    ):
        extras = frozenset(map(normal_name, requirement.extras))
        return Wanted(
            text, place, normal_name(requirement.name), extras, requirement.specifier, requirement.marker
        )
    if is_lenient and not _NO_VERSION.fullmatch(text) and (old := _OLD_REQUIREMENT.fullmatch(text)):
        doubt = f"{to_text(text)} has a version in no standard form"
        return Wanted(text, place, normal_name(old[1]), _extras(old[2]), doubt=doubt)
    raise _malformed(text, place, tool)


def named_in_command(options: Options, tool: Tool, around: Surroundings) -> list[Wanted]:
    return [
        read_requirement(word, place_of(word, around.place), tool, around, is_path)
        for words, is_path in ((options.operands, False), (options.all("--editable"), True))
        for word in words
    ]


def _marker(text: str, requirement: str, place: Place) -> Marker | None:
    try:
        return Marker(text) if text.strip() else None
    except InvalidMarker:
        raise Refused(
            codes.BAD_REQUIREMENT, f"{to_text(requirement)!r} has a malformed marker", place
        ) from None


def _malformed(text: str, place: Place, tool: Tool) -> Refused:
    message = f"{tool.name} cannot read the requirement {to_text(text)!r}"
    if _NO_VERSION.fullmatch(text):
        return Refused(codes.BAD_REQUIREMENT, f"{message}: its version is empty", place)
    if strict_requirement(mended := re.sub(r"(?<![<>=!~])=(?!=)", "==", text, count=1)):
        repair = Repair((Edit(*place, text, mended),))
        return Refused(
            codes.BAD_REQUIREMENT, f"{message}: `=` is no operator", place, f"write {mended}", (repair,)
        )
    return Refused(codes.BAD_REQUIREMENT, message, place)


def logical_lines(text: Text) -> Iterator[tuple[str, Place]]:
    """Lines with their continuations joined and their comments gone."""
    pending, first = "", 0
    lines = re.split(r"\r\n?|\n", text.content)
    if len(lines) > MAX_LINES:
        raise Undecided(f"a requirements file has more than {MAX_LINES:,} lines")
    for number, line in enumerate([*lines, ""], 1):
        first = first or number
        is_comment = line.lstrip().startswith("#")
        if line.endswith("\\") and not is_comment:
            pending += line.rstrip("\\")
            continue
        if whole := _COMMENT.sub("", pending + (" " if is_comment else "") + line).strip():
            yield whole, text.place(first)
        pending, first = "", 0


class FileReader:
    """Adds requirements files to a request. `options` collects the options that their lines set."""

    def __init__(self, request: Request, around: Surroundings) -> None:
        self.options = Options()
        self._request = request
        self._around = around
        self._count = 0

    def read(self, name: str, place: Place, into: list[Wanted], inside: tuple[str, ...] = ()) -> None:
        request, self._count = self._request, self._count + 1
        if name in inside:
            if request.tool.name == "uv":
                return
            raise Refused(codes.BAD_REQUIREMENT, f"{to_text(name)} includes itself", place)
        if self._count > MAX_FILES:
            raise Undecided(f"it reads more than {MAX_FILES} requirements files")
        if name.endswith(".toml") and request.tool.name == "pip" and not request.tool.is_before("26.1"):
            raise Undecided(f"the check does not read the lock {to_text(name)}")
        for line, where in logical_lines(self._around.read(name, place)):
            line = _VARIABLE.sub(lambda found: self._around.variables.get(found[1]) or found[0], line)
            try:
                if line.startswith("-"):
                    self._follow_options(line, where, into, (*inside, name))
                else:
                    text, *rest = re.split(r"\s+(?=-)", line, maxsplit=1)
                    hashes = tuple(_HASH.findall("".join(rest)))
                    wanted = read_requirement(text, where, request.tool, self._around)
                    into.append(wanted._replace(hashes=hashes, is_in_file=True))
            except Undecided as error:
                is_whole = not is_known(line[:1]) and len(line) == 1
                request.doubts.append(f"{to_text(name)} is {why_unknown(line)}" if is_whole else error.reason)

    def _follow_options(self, line: str, place: Place, into: list[Wanted], inside: tuple[str, ...]) -> None:
        request = self._request
        try:
            options = parse(Tool("pip"), "install", shlex.split(line), place)
        except ValueError:
            raise Refused(
                codes.BAD_REQUIREMENT, f"a quote is not closed in {to_text(line)!r}", place
            ) from None
        for option, value in options.given:
            if option == "--editable":
                wanted = read_requirement(value, place, request.tool, self._around, is_path=True)
                into.append(wanted._replace(is_in_file=True))
            elif option in ("--requirement", "--constraint"):
                target = request.constraints if option == "--constraint" else request.wanted
                is_kept = option == "--requirement" and request.tool.name == "uv"
                self.read(self._beside(inside[-1], value), place, into if is_kept else target, inside)
            elif option == "--find-links" and not is_url(value):
                near = self._beside(inside[-1], value)
                self.options.given.append((option, near if self._around.files.find(near) else value))
            elif option in _FILE_OPTIONS:
                self.options.given.append((option, value))
            elif request.tool.name == "pip" and option in _COMMAND_ONLY:
                message = f"a requirements file cannot hold {option}"
                raise Refused(codes.BAD_REQUIREMENT, message, place, "move it to the command")
            else:
                raise Undecided(f"the check does not follow {option} in a requirements file")

    def _beside(self, file: str, name: str) -> str:
        if is_url(file) or is_url(name):
            return local_or_url(urljoin(file, name), self._around)
        return self._around.path(name, posixpath.dirname(self._around.path(file)))
