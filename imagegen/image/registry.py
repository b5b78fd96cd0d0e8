"""One repository of a registry: manifests, blobs and tags, through the cache."""

import hashlib
import json
import re
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from imagegen import codes
from imagegen.findings import LIVE, Evidence
from imagegen.image.auth import Login
from imagegen.image.choice import MAX_ROOT_BYTES
from imagegen.image.manifests import Blob, Manifest, expecting, parse_manifest, text
from imagegen.image.reference import DIGEST, Reference
from imagegen.net.failures import (
    BROKEN,
    Absent,
    BadAnswer,
    Denied,
    NotCached,
    TooLarge,
    Unreachable,
    Untrusted,
)
from imagegen.net.hosts import is_loopback
from imagegen.net.mirrors import DOCKER_HUB
from imagegen.net.network import Network, is_recent
from imagegen.net.streams import verified

if TYPE_CHECKING:
    from imagegen.net.response import Response

Result = TypeVar("Result")

MAX_DOCUMENT_BYTES = 8 * 2**20
MAX_TAG_PAGES = 200
_ACCEPT = ", ".join(
    [
        "application/vnd.oci.image.index.v1+json",
        "application/vnd.oci.image.manifest.v1+json",
        "application/vnd.docker.distribution.manifest.list.v2+json",
        "application/vnd.docker.distribution.manifest.v2+json",
    ]
)
_NEXT_PAGE = re.compile(r'<([^>]*)>\s*;\s*rel="?next')


class _Challenged(Exception):
    """Holds the registry's WWW-Authenticate header."""


class Remote:
    """`location` is the repository after mirrors, and `scheme` is the mirror's, if it names one."""

    def __init__(self, network: Network, scheme: str, location: Reference) -> None:
        self._network = network
        self._name = location.name
        self._registry = location.registry
        self._login = Login(network, location.registry, location.repository)
        self._may_switch_to_tls = not scheme and is_loopback(location.registry)
        self._scheme = scheme or ("http" if self._may_switch_to_tls else "https")
        host = "registry-1.docker.io" if location.registry == DOCKER_HUB else location.registry
        self._address = f"{host}/v2/{location.repository}/"

    def resolve(self, version: str) -> tuple[str | None, Evidence]:
        """The digest that a tag or a digest stands for now, or None if the registry has no such thing."""
        return self._once(("resolve", version), lambda: self._resolve(version))

    def manifest(self, digest: str) -> Manifest:
        return parse_manifest(self._document("manifests", digest), self._name)

    def config(self, blob: Blob) -> bytes:
        return self._document("blobs", blob.digest)

    def stream(self, blob: Blob, consume: Callable[[Iterable[bytes], str], Result]) -> Result:
        """What `consume` makes of a layer's bytes and its description, if the bytes match their digest."""
        subject = f"layer {blob.digest[7:19]} of {self._name}"

        def receive(response: "Response") -> Result:
            self._expect_success(response, subject)
            with verified(
                response.chunks_of(blob.size or MAX_ROOT_BYTES, subject), blob.digest, subject
            ) as chunks:
                return consume(chunks, subject)

        return self._request("GET", f"blobs/{blob.digest}", subject, receive)

    def tags(self) -> list[str]:
        return self._once("tags", self._list_tags)

    def _resolve(self, version: str) -> tuple[str | None, Evidence]:
        subject = f"{self._name}{'@' if DIGEST.fullmatch(version) else ':'}{version}"
        cache, key = self._network.cache, f"tag {self._address}{version}"
        known = cache.load(key)
        if self._network.offline and known:
            return known[0], Evidence("cache", known[1])

        def header_digest(response: "Response") -> str | None:
            return response.headers.get("Docker-Content-Digest") if response.status == 200 else None

        def content_digest(response: "Response") -> str | None:
            if response.status == 404:
                return None
            self._expect_success(response, subject)
            data = response.read(MAX_DOCUMENT_BYTES)
            parse_manifest(data, subject)
            digest = version if DIGEST.fullmatch(version) else f"sha256:{hashlib.sha256(data).hexdigest()}"
            with verified([data], digest, subject):
                pass
            cache.write(f"document {digest}", [data])
            self._once(("document", digest), lambda: data)
            return digest

        # Docker Hub counts a GET as a pull, and a HEAD as nothing.
        path = f"manifests/{version}"
        digest = self._request("HEAD", path, subject, header_digest) if known else None
        if not (digest and cache.map(f"document {digest}")):
            digest = self._request("GET", path, subject, content_digest)
        if not (known and known[0] == digest and is_recent(known[1])):
            cache.store(key, (digest, time.time()))
        return digest, LIVE

    def _document(self, kind: str, digest: str) -> bytes:
        subject = f"{self._name}@{digest}"

        def receive(response: "Response") -> bytes:
            self._expect_success(response, subject)
            with verified(response.chunks(MAX_DOCUMENT_BYTES), digest, subject) as chunks:
                return b"".join(chunks)

        def load() -> bytes:
            if (cached := self._network.cache.map(f"document {digest}")) is not None:
                return bytes(cached)
            data = self._request("GET", f"{kind}/{digest}", subject, receive)
            self._network.cache.write(f"document {digest}", [data])
            return data

        return self._once(("document", digest), load)

    def _list_tags(self) -> list[str]:
        subject, key = f"the tag list of {self._name}", f"tags {self._address}"
        if self._network.offline:
            if (known := self._network.cache.load(key)) is None:
                raise NotCached(subject)
            return list(known)

        def receive(response: "Response") -> tuple[list[str], str | None]:
            self._expect_success(response, subject)
            with expecting("a list of tags", subject):
                page = [text(tag) for tag in json.loads(response.read(MAX_DOCUMENT_BYTES))["tags"] or ()]
            link = _NEXT_PAGE.search(response.headers.get("Link", ""))
            # Only the query is taken, so a link cannot lead the token to another host.
            return page, link and "tags/list?" + link[1].partition("?")[2]

        tags: dict[str, None] = {}
        path: str | None = "tags/list?n=1000"
        for _ in range(MAX_TAG_PAGES):
            page, path = self._request("GET", path or "", subject, receive)
            tags.update(dict.fromkeys(page))
            if not path:
                self._network.cache.store(key, list(tags))
                return list(tags)
        raise TooLarge(subject, f"{MAX_TAG_PAGES} pages")

    def _request(
        self, method: str, path: str, subject: str, receive: Callable[["Response"], Result]
    ) -> Result:
        def screen(response: "Response") -> Result:
            if response.status == 401:
                raise _Challenged(response.headers.get("WWW-Authenticate", ""))
            return receive(response)

        try:
            for _ in range(3):  # anonymous, with a token, and with a token renewed
                authorization = self._login.header
                headers = {"Accept": _ACCEPT} | ({"Authorization": authorization} if authorization else {})
                send = partial(self._network.http(subject).request, method, headers=headers, receive=screen)
                try:
                    return self._over_either_scheme(send, path)
                except _Challenged as challenge:
                    if not self._login.renew(authorization, challenge.args[0]):
                        break
        except Unreachable as failure:
            if failure.status != 429:
                raise
            fix = f"a registry allows more requests after a login: docker login {self._registry}"
            raise Unreachable(subject, failure.cause, 429, fix=fix) from None
        raise self._denied(subject, 401)

    def _over_either_scheme(self, send: Callable[[str], Result], path: str) -> Result:
        """A loopback registry is asked in plain HTTP, and again over TLS if it cannot make sense of that."""
        scheme = self._scheme
        try:
            return send(f"{scheme}://{self._address}{path}")
        except Unreachable as failure:
            is_puzzled = failure.cause == BROKEN or failure.status == 400
            if not (self._may_switch_to_tls and scheme == "http" and is_puzzled):
                raise
            self._scheme = "https"
            try:
                return send(f"https://{self._address}{path}")
            except Unreachable as second:
                self._scheme = "http"
                raise (second if isinstance(second, Untrusted) else failure) from None

    def _expect_success(self, response: "Response", subject: str) -> None:
        if response.status == 403:
            raise self._denied(subject, 403)
        if response.status == 404 and "/manifests/" in response.url:
            raise Absent(codes.IMAGE_NOT_FOUND, f"{subject} is in the image's index, but not in the registry")
        if response.status == 404:
            raise BadAnswer(f"the registry does not have {subject}")
        if response.status != 200:
            raise Unreachable(response.url, f"HTTP {response.status}", response.status)

    def _denied(self, subject: str, status: int) -> Denied:
        return Denied(
            f"{subject} is missing or private (HTTP {status}){self._login.credentials.trouble}",
            f"check the name, or run: docker login {self._registry}",
        )

    def _once(self, key: object, compute: Callable[[], Result]) -> Result:
        return self._network.once.get((self._address, key), compute)
