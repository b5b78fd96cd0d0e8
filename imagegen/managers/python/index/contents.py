"""Reading the few members of a wheel or an sdist that matter. Nothing is extracted, and nothing is run."""

import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from imagegen.managers.python.formats.metadata import for_extra, headers
from imagegen.net.failures import BadAnswer, TooLarge
from imagegen.net.streams import Unpacked

MAX_MEMBER_BYTES = 8 * 2**20
MAX_UNPACKED_SDIST_BYTES = 512 * 2**20
_SDIST_CHUNK_BYTES = 2**18
_METADATA = re.compile(r"[^/]+\.dist-info/METADATA|(\./)?[^/]+/PKG-INFO")
_ENTRY_POINTS = re.compile(r"[^/]+\.dist-info/entry_points\.txt")
_SCRIPT = re.compile(r"[^/]+\.data/(?:scripts|data/bin)/([^/]+)")
_EGG_REQUIRES = re.compile(r"(\./)?[^/]+/(src/)?[^/]+\.egg-info/requires\.txt")


@contextmanager
def _zip(file: IO[bytes], subject: str) -> Iterator[zipfile.ZipFile]:
    try:
        yield zipfile.ZipFile(file)
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError) as error:
        raise BadAnswer(f"{subject} cannot be unpacked: {error}") from None


def _member(archive: zipfile.ZipFile, pattern: re.Pattern[str], subject: str) -> str:
    for member in archive.infolist():
        if pattern.fullmatch(member.filename):
            if member.file_size > MAX_MEMBER_BYTES:
                raise TooLarge(f"{member.filename} in {subject}", MAX_MEMBER_BYTES)
            return archive.read(member).decode(errors="replace")
    return ""


def metadata_in(file: IO[bytes], filename: str) -> str:
    """The fields of METADATA or PKG-INFO."""
    if filename.endswith((".whl", ".zip")):
        with _zip(file, filename) as archive:
            text = headers(_member(archive, _METADATA, filename))
    else:
        text = _metadata_in_tar(file, filename)
    if not text:
        raise BadAnswer(f"{filename} holds no metadata")
    return text


def _metadata_in_tar(file: IO[bytes], filename: str) -> str:
    """An old sdist keeps its requirements apart, in requires.txt."""
    stream = Unpacked(iter(lambda: file.read(_SDIST_CHUNK_BYTES), b""), filename, MAX_UNPACKED_SDIST_BYTES)
    fields = requires = ""
    try:
        with tarfile.TarFile(fileobj=cast(IO[bytes], stream)) as archive:
            while member := archive.next():
                if member.size > MAX_MEMBER_BYTES:
                    continue
                if _METADATA.fullmatch(member.name):
                    fields = headers(stream.read(member.size).decode(errors="replace"))
                elif _EGG_REQUIRES.fullmatch(member.name):
                    requires = _egg_requirements(stream.read(member.size).decode(errors="replace"))
                if re.search(r"Requires-Dist:|Metadata-Version: 2\.[2-9]", fields):
                    return fields
                if fields and requires:
                    break
    except (tarfile.TarError, ValueError) as error:
        raise BadAnswer(f"{filename} cannot be unpacked: {error}") from None
    return fields and fields + requires


def _egg_requirements(text: str) -> str:
    found: list[str] = []
    extra = marker = ""
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("["):
            extra, _, marker = line.strip("[]").partition(":")
        else:
            requirement = [f"{line} ; {marker}" if marker else line]
            found += for_extra(requirement, extra) if extra else requirement
    return "".join(f"Requires-Dist: {requirement}\n" for requirement in found)


def scripts_in(file: IO[bytes], filename: str) -> list[str]:
    """The programs that a wheel puts in its environment's bin folder."""
    with _zip(file, filename) as archive:
        names = [script[1] for name in archive.namelist() if (script := _SCRIPT.fullmatch(name))]
        section = ""
        for line in map(str.strip, _member(archive, _ENTRY_POINTS, filename).splitlines()):
            if line.startswith("["):
                section = line
            elif section in ("[console_scripts]", "[gui_scripts]") and "=" in line:
                names.append(line.partition("=")[0].strip())
    return names
