"""Whether the URLs and images under `requires:` are there, before any job waits for one."""

from collections.abc import Sequence
from dataclasses import replace

from imagegen import codes
from imagegen.document import Node
from imagegen.findings import Finding, Kind, SourceError
from imagegen.image.images import Images
from imagegen.net.failures import redact
from imagegen.net.network import Network
from imagegen.net.parallel import parallel_map


def check_requirements(requires: Sequence[Node], network: Network) -> list[Finding]:
    """Findings that bear on every cell of the matrix."""
    images = Images(network)

    def check(node: Node) -> Finding | None:
        try:
            if "://" in node.text():
                network.probe(node.text())
            else:
                images.platforms(node.text())
        except SourceError as error:
            cause = error.finding
            return replace(
                cause,
                code=codes.REQUIREMENT_MISSING if cause.kind is Kind.ERROR else codes.REQUIREMENT_UNCHECKED,
                message=f"the jobs require {redact(node.text())}\n  {cause.message}",
                file=node.file,
                line=node.line,
            )
        return None

    return list(filter(None, parallel_map(check, requires)))
