"""Giving verified images their tags, and pushing them."""

from collections.abc import Sequence

from docker import DockerClient

from imagegen import codes
from imagegen.findings import Kind, SourceError
from imagegen.image.engine import engine_errors
from imagegen.net.failures import BadAnswer, redact


def retag(client: DockerClient, provisional: str, tags: Sequence[str]) -> None:
    with engine_errors(f"tagging {provisional}"):
        image = client.images.get(provisional)
        for tag in tags:
            image.tag(*tag.rsplit(":", 1))
        client.images.remove(provisional, noprune=True)


def push(client: DockerClient, tag: str) -> str:
    """The pushed image's reference by digest."""
    repository, name = tag.rsplit(":", 1)
    try:
        with engine_errors(f"pushing {tag}"):
            events = list(client.api.push(repository, name, stream=True, decode=True))
    except BadAnswer as error:
        events = [{"error": str(error)}]
    if cause := next((event["error"] for event in events if "error" in event), None):
        raise SourceError(Kind.ERROR, codes.PUSH_FAILED, redact(f"{tag} could not be pushed: {cause}"))
    digest = next((event["aux"]["Digest"] for event in events if "Digest" in event.get("aux", ())), None)
    return f"{repository}@{digest}" if digest else tag
