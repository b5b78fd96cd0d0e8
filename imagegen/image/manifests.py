"""The JSON documents of an image: index, manifest and config."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from imagegen.image.base import BaseImage, HistoryEntry, Layer
from imagegen.image.reference import DIGEST, normal_platform
from imagegen.net.failures import Garbled, TooLarge

MAX_LAYERS = 256


class Blob(NamedTuple):
    digest: str
    size: int


class Manifest(NamedTuple):
    """An index has only `platforms`; an image has only `config` and `layers`."""

    platforms: dict[str, str]
    config: Blob | None
    layers: tuple[Blob, ...]


class Config(NamedTuple):
    platform: str | None
    commands: tuple[tuple[str, bool], ...]
    """Each instruction of the history, and whether it made a layer."""
    diff_ids: tuple[str, ...]
    settings: BaseImage
    """ENV, SHELL and the like, in an image that has no name and no history yet."""

    def layer_commands(self, count: int) -> list[str]:
        return [command for command, made_layer in self._fitted(count) if made_layer]

    def history(self, layers: Sequence[Layer]) -> tuple[HistoryEntry, ...]:
        rest = iter(layers)
        return tuple(
            HistoryEntry(command, next(rest) if made_layer else None)
            for command, made_layer in self._fitted(len(layers))
        )

    def _fitted(self, count: int) -> tuple[tuple[str, bool], ...]:
        """A history that does not account for every layer cannot be matched with any."""
        if sum(made_layer for _, made_layer in self.commands) == count:
            return self.commands
        return (("", True),) * count


@contextmanager
def expecting(what: str, subject: str) -> Iterator[None]:
    """Turns a server's JSON of the wrong shape into a finding, after one more try."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Garbled(f"the answer for {subject} is not {what}; is a login page in the way?") from None


def text(value: Any) -> str:
    if value is not None and not isinstance(value, str):
        raise TypeError(value)
    return value or ""


def parse_manifest(data: bytes, subject: str) -> Manifest:
    with expecting("an image manifest", subject):
        document = json.loads(data)
        if "manifests" in document:
            platforms: dict[str, str] = {}
            for child in document["manifests"]:
                platforms.setdefault(_platform(child.get("platform") or {}) or "", _blob(child).digest)
            platforms.pop("unknown/unknown", None)  # attestations
            return Manifest(platforms, None, ())
        if len(document["layers"] or ()) > MAX_LAYERS:
            raise TooLarge(subject, f"{MAX_LAYERS} layers")
        return Manifest({}, _blob(document["config"]), tuple(map(_blob, document["layers"] or ())))


def parse_config(data: bytes, subject: str) -> Config:
    with expecting("an image config", subject):
        return config_from(json.loads(data))


def config_from(document: dict[str, Any]) -> Config:
    settings = document.get("config") or {}
    history = document.get("history") or ()
    return Config(
        _platform(document),
        tuple((text(step.get("created_by")), not step.get("empty_layer")) for step in history),
        tuple(map(text, (document.get("rootfs") or {}).get("diff_ids") or ())),
        BaseImage(
            reference="",
            digest=None,
            history=(),
            env=dict(text(pair).partition("=")[::2] for pair in settings.get("Env") or ()),
            shell=tuple(map(text, settings.get("Shell") or ())) or BaseImage.shell,
            workdir=text(settings.get("WorkingDir")) or "/",
            user=text(settings.get("User")),
            on_build=tuple(map(text, settings.get("OnBuild") or ())),
        ),
    )


def _platform(fields: dict[str, Any]) -> str | None:
    if not fields.get("architecture"):
        return None
    parts = (fields.get("os") or "linux", fields["architecture"], fields.get("variant") or "")
    return normal_platform("/".join(parts))


def _blob(descriptor: dict[str, Any]) -> Blob:
    size = descriptor.get("size", 0)
    if not DIGEST.fullmatch(descriptor["digest"]) or not isinstance(size, int) or size < 0:
        raise ValueError(descriptor)
    return Blob(descriptor["digest"], size)
