"""--probe-files: an index can list a .deb that the server does not have."""

from collections.abc import Sequence

from imagegen import codes
from imagegen.check.model import Artifact, CellResult
from imagegen.findings import Code, Finding, Kind, SourceError
from imagegen.net.addresses import as_apt_asks
from imagegen.net.failures import Absent, redact
from imagegen.net.network import Network
from imagegen.net.parallel import parallel_map


def probe_files(results: Sequence[CellResult], network: Network) -> list[CellResult]:
    names = {artifact: name for result in results for name, artifact in result.artifacts.items()}
    faults = parallel_map(lambda artifact: _fault(names[artifact], artifact, network), names)
    by_artifact = dict(zip(names, faults, strict=True))
    return [
        result.extended(
            Finding(*fault, file=result.build.path)
            for fault in dict.fromkeys(filter(None, map(by_artifact.get, result.artifacts.values())))
        )
        for result in results
    ]


def _fault(name: str, artifact: Artifact, network: Network) -> tuple[Kind, Code, str] | None:
    url = redact(artifact.url)
    try:
        size = network.probe(as_apt_asks(artifact.url))
    except Absent:
        return Kind.ERROR, codes.DEB_NOT_FOUND, f"{name} is in the index, but {url} does not exist (HTTP 404)"
    except SourceError as error:
        return error.finding.kind, error.finding.code, error.finding.message
    if None in (size, artifact.size) or size == artifact.size:
        return None
    return (
        Kind.ERROR,
        codes.DEB_SIZE,
        f"{name} has size {artifact.size} in the index, but {url} has size {size}",
    )
