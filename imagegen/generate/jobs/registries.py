"""The registries of a workflow, and what it logs in to each with."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from imagegen.image.reference import parse_reference
from imagegen.matrix.file import MatrixFile
from imagegen.net.mirrors import DOCKER_HUB

OWN_REGISTRY = "ghcr.io"
"""Where an image with a single name goes: it needs no secret, and takes the repository's own name."""


class Login(NamedTuple):
    registry: str
    prefix: str | None
    """Of the variable and the secret. None where the job's own token or Docker Hub's pair serves."""
    only_copies: bool
    """No job but `publish` needs it."""


def registry_of(image: str) -> str:
    return parse_reference(image).registry if "/" in image else OWN_REGISTRY


def at_home(reference: str, repository: str) -> str:
    """`repository` is GitHub's, as OWNER/NAME."""
    return reference if "/" in reference else f"{OWN_REGISTRY}/{repository.lower()}/{reference}"


def logins_of(files: Sequence[MatrixFile]) -> list[Login]:
    """`files` are a workflow's, its head first."""
    main = [registry_of(file.image) for file in (*files, *files[0].lineage)]
    copies = [registry_of(image) for file in files for image in file.images[1:]]

    def prefix(registry: str) -> str | None:
        if registry in (OWN_REGISTRY, DOCKER_HUB):
            return None
        return "REGISTRY" if registry == main[0] else re.sub(r"\W", "_", f"registry_{registry}").upper()

    return [Login(each, prefix(each), each not in main) for each in dict.fromkeys([*main, *copies])]
