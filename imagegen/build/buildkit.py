"""One cell's `buildx build`, with its log and its progress."""

import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from imagegen.build.buildx import build_arguments
from imagegen.check.model import CellResult
from imagegen.image.reference import parse_reference
from imagegen.net.failures import redact
from imagegen.net.mirrors import Mirrors

_STEP = re.compile(r"#\d+ (\[(?:\S+ )?\s*\d+/\d+\] .*)")
_STOP_SECONDS = 10
_PLAIN_URL = re.compile(r"https?://[\w.:/~+-]+", re.ASCII)


@dataclass
class BuildKit:
    """Enter it in the main thread: leaving it stops the builds that still run."""

    program: Sequence[str]
    _running: set["subprocess.Popen[str]"] = field(default_factory=set)
    _starting: threading.Lock = field(default_factory=threading.Lock)
    _is_closed: bool = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._starting:
            self._is_closed = True
        for process in list(self._running):
            process.terminate()
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()

    def build(
        self,
        result: CellResult,
        options: Iterable[str],
        mirrors: Mirrors,
        log: Path,
        on_step: Callable[[str], None],
    ) -> bool:
        """Builds the very text that was checked, whatever is on disk."""
        build = result.build
        text, redirections = _with_mirrored_bases(result, mirrors)
        arguments = {
            name: _with_mirrored_urls(value, mirrors)
            for name, value in build.build_args.items()
            if value is not None
        }
        with tempfile.TemporaryDirectory() as scratch:
            dockerfile = Path(scratch, "Dockerfile")
            dockerfile.write_text(_with_mirrored_urls(text, mirrors), encoding="utf-8")
            if (ignored := Path(f"{build.path}.dockerignore")).is_file():
                shutil.copy(ignored, f"{dockerfile}.dockerignore")
            context = build.context if build.context and build.context.is_dir() else Path(scratch)
            ending = build_arguments(build.platform, dockerfile, context, arguments, build.target)
            return self.run(
                ["build", "--progress=plain", "--load", *options, *redirections, *ending], log, on_step
            )

    def run(self, arguments: Sequence[str], log: Path, on_step: Callable[[str], None]) -> bool:
        """Whether buildx succeeded. What it prints is added to the log."""
        with self._starting:
            if self._is_closed:
                return False
            process = subprocess.Popen(
                [*self.program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
            self._running.add(process)
        with process, log.open("a", buffering=1, encoding="utf-8") as file:
            for line in map(redact, process.stdout or ()):
                file.write(line)
                if step := _STEP.match(line):
                    on_step(step[1])
        self._running.discard(process)
        return process.returncode == 0


def _with_mirrored_urls(text: str, mirrors: Mirrors) -> str:
    """A mirror with a password, or with a character that a shell would read, stays out of the image."""
    targets = tuple(target.rstrip("/") + "/" for _, target in mirrors.pairs)

    def served(url: re.Match[str]) -> str:
        mirrored = url[0] if url[0].startswith(targets) else mirrors.url(url[0])
        return mirrored if _PLAIN_URL.fullmatch(mirrored) else url[0]

    return _PLAIN_URL.sub(served, text)


def _with_mirrored_bases(result: CellResult, mirrors: Mirrors) -> tuple[str, list[str]]:
    """A base that FROM spells out is replaced in the text, which every engine takes; another by an option."""
    text, options = result.build.dockerfile, []
    for name in result.bases:
        reference = parse_reference(name)
        if (served := reference.mirrored(mirrors)[1]) != reference:
            spelled_out = rf"(?im)^(\s*FROM\s+(?:--\S+\s+)*){re.escape(name)}(?!\S)"
            text, count = re.subn(spelled_out, rf"\g<1>{served}", text)
            options += [] if count else [f"--build-context={name}=docker-image://{served}"]
    return text, options
