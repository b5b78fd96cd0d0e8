"""Every finding code, with its meaning. The docs, SARIF and the tests read them from here."""

# ruff: noqa: F403

from importlib import import_module

from imagegen.codes.apt import *
from imagegen.codes.builds import *
from imagegen.codes.dockerfiles import *
from imagegen.codes.inputs import *
from imagegen.codes.logs import *
from imagegen.codes.matrices import *
from imagegen.codes.python import *
from imagegen.codes.servers import *
from imagegen.codes.steps import *
from imagegen.findings import Code

_TOPICS = ("apt", "servers", "dockerfiles", "steps", "python", "inputs", "matrices", "logs", "builds")


def of_topic(name: str) -> list[Code]:
    return [value for value in vars(import_module(f"{__name__}.{name}")).values() if isinstance(value, Code)]


def by_topic() -> dict[str, list[Code]]:
    return {str(import_module(f"{__name__}.{name}").__doc__).rstrip("."): of_topic(name) for name in _TOPICS}


def by_name() -> dict[str, Code]:
    return {code: code for topic in by_topic().values() for code in topic}
