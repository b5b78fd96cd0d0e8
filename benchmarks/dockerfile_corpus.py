"""How much of real Dockerfiles the check can follow: python -m benchmarks.dockerfile_corpus CHECKOUT...

It runs offline. A base that the table does not know is replaced by one that it does, so that the steps
are reached. Only the reading of the steps is measured here, not the verdicts.
"""

import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from imagegen.check.checker import check_builds
from imagegen.check.model import Build, CellResult
from imagegen.check.sources import Sources
from imagegen.errors import InputError
from imagegen.files import read_text
from imagegen.findings import SourceError
from imagegen.image.base import BaseImage
from imagegen.net.cache import Cache
from imagegen.net.network import Network

STAND_IN = "nvidia/cuda:12.4.1-devel-ubuntu22.04"
UNDETERMINED = {"unknown-word", "unknown-deb", "unmodelled-command", "step-not-followed"}
_read_image = Sources.image


def image_or_stand_in(sources: Sources, reference: str, platform: str, with_layers: bool = True) -> BaseImage:
    try:
        return _read_image(sources, reference, platform, with_layers)
    except SourceError:
        return _read_image(sources, STAND_IN, "linux/amd64")


def gpu_builds(checkout: Path) -> Iterator[Build]:
    for path in sorted(checkout.rglob("*")):
        if "dockerfile" in path.name.lower() and path.is_file():
            text = read_text(path)
            if re.search(r"(?i)cuda|rocm|nvidia|nvcr", text) and re.search(r"\bapt(-get)? ", text):
                # Projects build from the Dockerfile's folder or from their root.
                copied = re.findall(r"(?m)^(?:COPY|ADD) +([\w./-]+) ", text)
                is_local = all((path.parent / name).exists() for name in copied if name.endswith(".sh"))
                yield Build(str(path), text, str(path), context=path.parent if is_local else checkout)


def commands_of(result: CellResult) -> dict[tuple[str, int | None], str | None]:
    """Each package command that was reached, with the reason why its words are not determined, if any."""
    runs = (run for run in result.apt_runs if run.command is None or run.command.verb != "update")
    lost = {(f.file, f.line): f.message for f in result.findings if f.code in UNDETERMINED}
    determined = {run.place: None for run in runs if not run.has_unknown_words}
    return {**determined, **lost}


def main(checkouts: list[str]) -> None:
    reasons: Counter[str | None] = Counter()
    files, refused = 0, []
    with tempfile.TemporaryDirectory() as cache, patch.object(Sources, "image", image_or_stand_in):
        network = Network(offline=True, cache=Cache(Path(cache)))
        for build in (build for checkout in checkouts for build in gpu_builds(Path(checkout))):
            try:
                (result,) = check_builds([build], network)
            except InputError as error:
                refused.append(error)
                continue
            files += 1
            reasons.update(commands_of(result).values())
    total, determined = reasons.total(), reasons.pop(None, 0)
    print(f"{files} Dockerfiles, {total} package commands, {determined} determined: {determined / total:.1%}")
    print(*(f"{count:4} {reason}" for reason, count in reasons.most_common()), sep="\n")
    print(*(f"refused: {error}" for error in refused), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
