"""Logging in to a registry as Docker does: its challenge, its token service, the user's credentials."""

import base64
import json
import os
import re
import threading
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlencode

from imagegen.image.manifests import expecting, text
from imagegen.net.failures import BadAnswer
from imagegen.net.hosts import is_loopback
from imagegen.net.mirrors import split_scheme
from imagegen.net.network import Network

if TYPE_CHECKING:
    from imagegen.net.response import Response

_MAX_TOKEN_BYTES = 2**20
_PARAMETER = re.compile(r'(\w+)=(?:"([^"]*)"|([^\s,]*))')


class Credentials(NamedTuple):
    basic: str | None = None
    """The value of an Authorization header."""
    refresh_token: str | None = None
    trouble: str = ""


def docker_folder() -> Path:
    return Path(os.environ.get("DOCKER_CONFIG") or Path.home() / ".docker")


def docker_credentials(host: str) -> Credentials:
    """What `docker login` stored, in the config file or with a credential helper."""
    config_file = docker_folder() / "config.json"
    if not config_file.is_file():
        return Credentials()
    from docker import auth, errors

    try:
        found = auth.load_config(str(config_file)).resolve_authconfig(host) or {}
    except (errors.DockerException, RuntimeError, ValueError, LookupError, TypeError, AttributeError):
        # The error's text may quote what a helper printed, which can be a secret.
        return Credentials(trouble=f"; {config_file} or its credential helper gave no usable answer")
    login = {key.lower(): value for key, value in found.items()}
    if not login.get("username"):
        return Credentials(refresh_token=login.get("identitytoken"))
    pair = f"{login['username']}:{login.get('password') or ''}"
    return Credentials("Basic " + base64.b64encode(pair.encode()).decode())


class Login:
    """The Authorization header for one repository, renewed whenever the registry asks."""

    def __init__(self, network: Network, host: str, repository: str) -> None:
        self.header: str | None = None
        self._network = network
        self._host = host
        self._repository = repository
        self._lock = threading.Lock()

    @property
    def credentials(self) -> Credentials:
        return self._network.once.get(("credentials", self._host), lambda: docker_credentials(self._host))

    def renew(self, refused: str | None, challenge: str) -> bool:
        """Whether there is now something to try again with."""
        with self._lock:
            if self.header != refused:
                return True  # Another thread has just renewed it.
            scheme, _, rest = challenge.partition(" ")
            if scheme.lower() != "bearer":
                self.header = self.credentials.basic
                return self.header != refused
            self.header = self._token({key.lower(): a or b for key, a, b in _PARAMETER.findall(rest)})
            return self.header is not None

    def _token(self, challenge: dict[str, str]) -> str | None:
        realm = challenge.get("realm", "")
        subject = f"the token service of {self._host}"
        scope = challenge.get("scope") or f"repository:{self._repository}:pull"
        query = {"service": challenge.get("service", ""), "scope": scope}
        basic, refresh_token, _ = self.credentials
        scheme, address = split_scheme(realm)
        if scheme != "https" and not is_loopback(address.split("/")[0]):
            basic = refresh_token = None  # A password does not travel in the clear.

        def receive(response: "Response") -> str | None:
            if response.status != 200:
                return None
            with expecting("a token", subject):
                reply = json.loads(response.read(_MAX_TOKEN_BYTES))
                token = text(reply.get("token") or reply["access_token"])
            if not re.fullmatch("[ -~]+", token):
                raise BadAnswer(f"{subject} gave a token that no header can hold")
            return f"Bearer {token}"

        http = self._network.http(subject)
        if refresh_token:
            query |= {"grant_type": "refresh_token", "refresh_token": refresh_token, "client_id": "imagegen"}
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            return http.request("POST", realm, form, receive, urlencode(query).encode())
        url = realm + ("&" if "?" in realm else "?") + urlencode(query)
        return http.request("GET", url, {"Authorization": basic} if basic else {}, receive)
