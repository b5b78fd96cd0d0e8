"""A loopback registry that real Docker can pull from."""

import base64
import json
import re
import ssl
from urllib.parse import parse_qs, urlsplit

from tests.rig.images import Image, digest_of
from tests.rig.server import Reply, Request, Server

_OCI = "application/vnd.oci.image"


class Registry(Server):
    """Set `auth` to "token" or "basic" to make it ask, and `login` to make it want a user and password."""

    auth: str | None = None
    login: tuple[str, str] | None = None
    refresh_token: str | None = None
    minimal = False
    """No HEAD, no tag list and no Docker-Content-Digest."""
    page_size = 100

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(tls)
        self.blobs: dict[str, bytes] = {}
        self.manifests: dict[str, bytes] = {}
        self.tags: dict[str, dict[str, str]] = {}
        self.tokens: set[str] = set()

    def push(self, name: str, *images: Image, as_index: bool = False) -> str:
        """Publish `repository:tag` and return its digest. Several images make an index."""
        children = [
            self._add_image(image) | {"platform": {"os": "linux", "architecture": image.architecture}}
            for image in images
        ]
        is_index = as_index or len(images) > 1
        top = self._add_manifest("index", {"manifests": children}) if is_index else children[0]
        repository, _, tag = name.partition(":")
        self.tags.setdefault(repository, {})[tag] = top["digest"]
        return top["digest"]

    def answer(self, request: Request) -> Reply:
        if request.path == "/token":
            return self._issue_token(request)
        if challenge := self._challenge(request):
            return Reply(401, headers={"WWW-Authenticate": challenge})
        if self.minimal and request.method == "HEAD":
            return Reply(501)
        if not (match := re.fullmatch(r"/v2/(.+)/(manifests|blobs|tags)/([^/]+)", request.path)):
            return Reply(200, b"{}") if request.path == "/v2/" else super().answer(request)
        repository, kind, name = match.groups()
        tags = self.tags.get(repository, {})
        if kind == "tags" and tags and not self.minimal:
            return self._tag_page(request, sorted(tags))
        if kind == "blobs" and name in self.blobs:
            return Reply(200, self.blobs[name])
        if kind == "manifests" and tags and (data := self.manifests.get(tags.get(name, name))):
            digest = {} if self.minimal else {"Docker-Content-Digest": tags.get(name, name)}
            return Reply(200, data, {"Content-Type": json.loads(data)["mediaType"], **digest})
        error = {"errors": [{"code": "MANIFEST_UNKNOWN", "message": "manifest unknown"}]}
        return Reply(404, json.dumps(error).encode(), {"Content-Type": "application/json"})

    def _add_image(self, image: Image) -> dict:
        layers = []
        for layer in image.real_layers:
            self.blobs[layer.digest] = layer.blob
            media_type = f"{_OCI}.layer.v1.tar+{layer.compression}".rstrip("+")
            layers.append({"mediaType": media_type, "digest": layer.digest, "size": len(layer.blob)})
        self.blobs[digest_of(image.config)] = image.config
        config = _descriptor("config", image.config)
        return self._add_manifest("manifest", {"config": config, "layers": layers})

    def _add_manifest(self, kind: str, content: dict) -> dict:
        data = json.dumps({"schemaVersion": 2, "mediaType": f"{_OCI}.{kind}.v1+json", **content}).encode()
        self.manifests[digest_of(data)] = data
        return _descriptor(kind, data)

    def _is_logged_in(self, request: Request) -> bool:
        expected = self.login and "Basic " + base64.b64encode(":".join(self.login).encode()).decode()
        return not expected or request.headers["Authorization"] == expected

    def _challenge(self, request: Request) -> str | None:
        token = (request.headers["Authorization"] or "").removeprefix("Bearer ")
        if self.auth == "token" and token not in self.tokens:
            return f'Bearer realm="{self.url}/token",service="tests"'
        return 'Basic realm="tests"' if self.auth == "basic" and not self._is_logged_in(request) else None

    def _issue_token(self, request: Request) -> Reply:
        offered = parse_qs(request.body.decode()).get("refresh_token")
        if not (self._is_logged_in(request) or offered == [self.refresh_token]):
            return Reply(401)
        self.tokens.add(token := f"secret-token-{len(self.requests)}")
        return Reply(200, json.dumps({"access_token" if offered else "token": token}).encode())

    def _tag_page(self, request: Request, tags: list[str]) -> Reply:
        last = parse_qs(urlsplit(request.target).query).get("last", [""])[0]
        rest = [tag for tag in tags if tag > last]
        page = rest[: self.page_size]
        link = {"Link": f'<{request.path}?last={page[-1]}>; rel="next"'} if page != rest else {}
        return Reply(200, json.dumps({"tags": page}).encode(), link)


def _descriptor(kind: str, data: bytes) -> dict:
    return {"mediaType": f"{_OCI}.{kind}.v1+json", "digest": digest_of(data), "size": len(data)}
