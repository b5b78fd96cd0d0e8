"""Running the probes, and saying what they saw in a form that is fit for a public bug report."""

import json
import os
import platform
import re
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from imagegen import __version__
from imagegen.doctor.probes import Probe, Sight, State, probes, run
from imagegen.errors import ExitCode
from imagegen.files import OVERLAY, yaml_files
from imagegen.image.auth import docker_credentials
from imagegen.net.cache import Cache
from imagegen.net.connections import CA_VARIABLES
from imagegen.net.failures import redact
from imagegen.net.mirrors import DOCKER_HUB, Mirrors, split_scheme
from imagegen.net.network import Network
from imagegen.net.parallel import parallel_map
from imagegen.report.escape import one_line
from imagegen.table.load import load_table

SCHEMA = 1
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")
_ADVICE = {
    State.NEWER: "newer: `imagegen table update` learns what was published since the table was made.",
    State.DIFFERS: "differs: `imagegen table update` mends the rows. Please report a difference that stays.",
    State.FAILED: "failed: a check that needs it says unknown. See --mirror, --timeout and --offline.",
}


class Service(NamedTuple):
    name: str
    seconds: float
    sights: Sequence[Sight]

    @property
    def state(self) -> State:
        return max((sight.state for sight in self.sights), key=list(State).index)


class Examination(NamedTuple):
    setting: dict[str, str]
    services: Sequence[Service]

    @property
    def exit_code(self) -> ExitCode:
        states = {sight.state for service in self.services for sight in service.sights}
        if State.DIFFERS in states:
            return ExitCode.FAIL
        return ExitCode.UNKNOWN if State.FAILED in states else ExitCode.OK

    def as_json(self) -> str:
        services = [
            {
                "name": service.name,
                "state": service.state,
                "seconds": round(service.seconds, 1),
                "saw": [sight._asdict() for sight in service.sights],
            }
            for service in self.services
        ]
        return json.dumps({"schema": SCHEMA, "setting": self.setting, "services": services}, indent=2)

    def as_text(self) -> str:
        lines = [*(f"{name}: {value}" for name, value in self.setting.items()), ""]
        for service in self.services:
            lines.append(f"{service.state:8} {service.name} ({service.seconds:.1f} s)")
            for state, text in service.sights:
                lines.append(f"{'':9}{'' if state is State.OK else f'{state}: '}{text}")
        states = {sight.state for service in self.services for sight in service.sights}
        advice = [text for state, text in _ADVICE.items() if state in states]
        return "\n".join([*lines, "", *(advice or ["Every service works, and agrees with the table."])])


def examine(network: Network) -> Examination:
    def ask(item: tuple[str, Probe]) -> Service:
        started = time.monotonic()
        sights = [Sight(state, _public(text, network.mirrors)) for state, text in run(item[1])]
        advance()
        return Service(item[0], time.monotonic() - started, sights)

    # With an empty cache every answer is the server's own. The usual progress would name the mirrors.
    with tempfile.TemporaryDirectory() as folder:
        own = network.afresh()
        own.cache = Cache(Path(folder))
        questions = probes(load_table(), own)
        with network.progress.counting("asking services", len(questions)) as advance:
            return Examination(_setting(network), parallel_map(ask, questions.items(), len(questions)))


def _setting(network: Network) -> dict[str, str]:
    """Only the names of variables and mirrors: their values may be secret."""
    overlays = len(yaml_files(OVERLAY))
    names = (*_PROXY_VARIABLES, *map(str.upper, _PROXY_VARIABLES), *CA_VARIABLES, "SSL_CERT_DIR")
    login = docker_credentials(DOCKER_HUB)
    mirrored = dict.fromkeys(_address(origin).partition("/")[0] for origin, _ in network.mirrors.pairs)
    return {
        "imagegen": __version__,
        "python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        "table": f"{load_table().date}" + (f", and {overlays} of the project's files" if overlays else ""),
        "cache": "can be written"
        if _can_write(network.cache)
        else "cannot be written, so each run starts cold",
        "timeout": f"{network.timeout:g} s",
        "variables set": ", ".join(name for name in names if os.environ.get(name)) or "none",
        "mirrors for": ", ".join(mirrored) or "none",
        "Docker Hub login": "yes"
        if login.basic or login.refresh_token
        else "unreadable"
        if login.trouble
        else "no",
    }


def _can_write(cache: Cache) -> bool:
    token = os.urandom(8)
    cache.store("doctor", token)
    return bool(cache.load("doctor") == token)


def _address(text: str) -> str:
    """`host/path`, without a login or a query."""
    return re.sub(r"^[^/]*@|\?.*", "", split_scheme(text)[1]).rstrip("/")


def _public(text: str, mirrors: Mirrors) -> str:
    """Without a mirror's address, whose path may be a token, a proxy's, or the user's home."""
    origins = {_address(target): _address(origin) for origin, target in mirrors.pairs}
    text = redact(text)
    for target in sorted(origins, key=len, reverse=True):
        host, _, path = target.partition("/")
        address = rf"(?:https?://)?{re.escape(host)}" + (rf"(?:/v2)?/{re.escape(path)}" if path else "")
        text = f"<mirror of {origins[target]}>".join(re.split(address, text))
    for target in origins:
        text = text.replace(target.partition("/")[0], "<mirror>")
    text = re.sub(r"the proxy \S+: ", "the proxy: ", text)
    return one_line(text.replace(f"{Path.home()}/", "~/"))
