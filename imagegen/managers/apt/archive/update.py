"""`apt-get update`, for an image that is not running."""

import time
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from imagegen import codes
from imagegen.findings import LIVE, Evidence, Finding, Kind, SourceError, weakest
from imagegen.managers.apt.archive.indexes import listed_index, unlisted_index
from imagegen.managers.apt.archive.keys import STAND_IN_PREFIX, Keyring, trusted_keys
from imagegen.managers.apt.archive.policy import Policy, policy_for
from imagegen.managers.apt.archive.release import NoRelease, Release, fetch_release
from imagegen.managers.apt.archive.trust import Rules, check_dates, refused, signature_fault
from imagegen.managers.apt.formats.config import Config, parse_bool
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.net.failures import Absent, Garbled, redact
from imagegen.net.network import Network
from imagegen.net.parallel import Once, parallel_map

_MAY_PASS = (codes.INDEX_MISMATCH, codes.BAD_ANSWER, codes.SIGNATURE_REJECTED)
SYNC_PAUSES = (0.0, 0.3, 1.0)
"""Before each attempt at a repository whose files do not fit together, as in the middle of a sync."""


@dataclass(frozen=True)
class SourceResult:
    """What one repository and suite gave."""

    entries: tuple[SourceEntry, ...]
    lists: tuple[PackageList, ...] = ()
    evidence: Evidence = LIVE
    error: SourceError | None = None
    """Of kind ERROR where `apt-get update` exits 100. If only the key is in doubt, there are lists too."""
    warnings: tuple[Finding, ...] = ()


class _Source(NamedTuple):
    """All that one result depends on."""

    entries: tuple[SourceEntry, ...]
    architectures: tuple[str, ...]
    keyring: Keyring
    policy: Policy
    config: Config


class _Target(NamedTuple):
    path: str
    component: str = ""
    architecture: str = ""


class Archive:
    """Thread-safe. Equal sources give the same PackageList objects.

    `stands_in` says whether a stand-in from the table is the key that signs a source.
    """

    def __init__(
        self, network: Network, stands_in: Callable[[bytes, SourceEntry], bool] = lambda key, entry: True
    ) -> None:
        self._network = network
        self._stands_in = stands_in
        self._once = Once()
        self.releases: dict[PackageList, Release] = {}
        """The Release file behind each list that has one."""

    def update(
        self,
        entries: Iterable[SourceEntry],
        architectures: Iterable[str],
        keys: Mapping[str, bytes | None],
        apt_version: str | None,
        config: Config,
        installed: Container[str] = (),
    ) -> tuple[SourceResult, ...]:
        """One result for each URI and suite. The native architecture comes first."""
        groups: dict[tuple[str, str], list[SourceEntry]] = {}
        for entry in entries:
            groups.setdefault((entry.uri, entry.suite), []).append(entry)
        configured, policy = tuple(architectures), policy_for(apt_version, installed, keys)
        sources = [
            _Source(tuple(group), configured, trusted_keys(group[-1], keys, apt_version), policy, config)
            for group in groups.values()
        ]

        def result(source: _Source) -> SourceResult:
            return replace(self._once.get(source, lambda: self._result(source)), entries=source.entries)

        parallel_map(result, [source for source in sources if source not in self._once])
        return tuple(map(result, sources))

    def _result(self, source: _Source) -> SourceResult:
        for attempt, pause in enumerate(SYNC_PAUSES):
            time.sleep(pause)
            try:
                result = self._attempt(source, attempt)
            except Garbled as mismatch:
                cause = f"{mismatch}: the mirror may be in mid-sync, or a proxy may be in the way"
                result = SourceResult((), error=refused(codes.INDEX_MISMATCH, cause, kind=Kind.UNKNOWN))
            except SourceError as error:
                result = SourceResult((), evidence=getattr(error, "evidence", LIVE), error=error)
            if self._network.offline or not result.error or result.error.finding.code not in _MAY_PASS:
                break
        return result

    def _attempt(self, source: _Source, attempt: int) -> SourceResult:
        entry = source.entries[-1]
        rules = Rules(entry, source.config)
        uri, suite = (part.replace("$(ARCH)", source.architectures[0]) for part in (entry.uri, entry.suite))
        if not uri.lower().startswith(("http://", "https://")):
            raise refused(
                codes.SOURCE_UNSUPPORTED, f"{uri} is not read: only http and https are", kind=Kind.UNKNOWN
            )
        steps = [step for step in suite.split("/") if step not in ("", ".")]
        folder = "/".join([uri, *steps] if entry.is_flat else [uri, "dists", *steps])
        release = self._network.once.get(
            ("release", folder, self._network.mirrors.url(folder), rules.allows_unsigned, attempt),
            lambda: fetch_release(self._network, folder, rules.allows_unsigned, afresh=attempt > 0),
        )
        if isinstance(release, NoRelease):
            if not rules.allows_unsigned:
                message = f"{uri} {suite} has no Release file: {folder}/Release does not exist (HTTP 404)"
                raise Absent(codes.REPOSITORY_NOT_FOUND, message, release.evidence)
            result = self._fetch_lists(source, uri, folder, None, bool(entry.trusted))
        else:
            result = self._accept(source, rules, uri, folder, release)
        return replace(result, evidence=weakest([result.evidence, release.evidence]))

    def _accept(self, source: _Source, rules: Rules, uri: str, folder: str, release: Release) -> SourceResult:
        entry, is_strong = rules.entry, release.has_strong_hashes
        fault = None if entry.trusted and is_strong else self._signature_fault(source, release)
        is_in_doubt = fault is not None and fault.finding.kind is Kind.UNKNOWN
        if fault and not is_in_doubt and not rules.allows_unsigned:
            return SourceResult((), evidence=release.evidence, error=fault)
        if not is_strong:
            weak = refused(
                codes.RELEASE_WEAK, f"{release.url} lists no SHA-256 or SHA-512, so apt does not use it"
            )
            if not rules.allows_weak_hashes:
                return SourceResult((), evidence=release.evidence, error=weak)
            if fault and release.is_signed:
                if is_in_doubt:
                    return SourceResult((), error=fault)
                return SourceResult((), warnings=(replace(weak.finding, kind=Kind.WARNING),))
        check_dates(release, rules)
        is_verified = is_strong and (is_in_doubt or not fault)
        trusted = is_verified if entry.trusted is None else entry.trusted
        result = self._fetch_lists(source, uri, folder, release, trusted)
        return replace(result, error=fault) if is_in_doubt else result

    def _signature_fault(self, source: _Source, release: Release) -> SourceError | None:
        keyring = source.keyring
        stand_ins = [key for key in keyring.keys if key.startswith(STAND_IN_PREFIX)]
        if release.is_signed and any(self._stands_in(key, source.entries[-1]) for key in stand_ins):
            return None
        real = tuple(key for key in keyring.keys if key not in stand_ins)
        keyring = keyring._replace(keys=real, uncertain=keyring.uncertain or bool(stand_ins))
        return self._once.get(
            (release, keyring, source.policy),
            lambda: signature_fault(release, keyring, source.policy, self._network.cache),
        )

    def _fetch_lists(
        self, source: _Source, uri: str, folder: str, release: Release | None, trusted: bool
    ) -> SourceResult:
        fields = release.fields if release else {}
        setting = source.entries[-1].option("by-hash") or source.config.get("Acquire::By-Hash", "yes")
        by_hash = setting == "force" or all(map(parse_bool, (setting, fields.get("acquire-by-hash", ""))))

        def fetch(target: _Target) -> tuple[PackageIndex | None, Evidence]:
            if release is None or not release.has_hashes:
                return unlisted_index(self._network, f"{folder}/{target.path}")
            plain = release.listed(target.path)
            return plain and listed_index(self._network, release, target.path, plain, by_hash), LIVE

        targets = _targets(source, fields)
        fetched = dict(zip(targets, parallel_map(fetch, targets), strict=True))
        found = {target: index for target, (index, _) in fetched.items() if index is not None}
        served = {target.component for target in found}
        unserved = {t.component: t for t in reversed(targets) if t.component not in served}
        lists = tuple(self._list(index, uri, fields, target, trusted) for target, index in found.items())
        self.releases.update(dict.fromkeys(lists, release) if release else {})
        return SourceResult(
            (),
            lists,
            weakest(evidence for _, evidence in fetched.values()),
            warnings=tuple(_not_listed(folder, target) for target in unserved.values()),
        )

    def _list(
        self, index: PackageIndex, uri: str, fields: Mapping[str, str], target: _Target, trusted: bool
    ) -> PackageList:
        made = PackageList(
            index,
            uri,
            origin=fields.get("origin", ""),
            label=fields.get("label", ""),
            suite=fields.get("suite") or fields.get("archive", ""),
            codename=fields.get("codename", ""),
            version=fields.get("version", ""),
            component=target.component,
            architecture=target.architecture,
            not_automatic=bool(parse_bool(fields.get("notautomatic", ""))),
            but_automatic_upgrades=bool(parse_bool(fields.get("butautomaticupgrades", ""))),
            trusted=trusted,
        )
        return self._once.get(tuple(vars(made).values()), lambda: made)


def _targets(source: _Source, fields: Mapping[str, str]) -> list[_Target]:
    has_all = "all" in fields.get("architectures", "").split()
    wants_all = has_all and "Packages" not in fields.get("no-support-for-architecture-all", "")
    targets = []
    for entry in (entry for entry in source.entries if entry.type == "deb"):
        architectures = (*entry.architectures_among(source.architectures), *["all"] * wants_all)
        targets += [_Target("Packages")] * entry.is_flat + [
            _Target(f"{component}/binary-{architecture}/Packages", component, architecture)
            for component in entry.components
            for architecture in architectures
        ]
    return list(dict.fromkeys(targets))


def _not_listed(folder: str, target: _Target) -> Finding:
    message = f"{folder}/Release does not list {target.path}, so apt gets no package from there"
    return Finding(Kind.WARNING, codes.INDEX_NOT_LISTED, redact(message))
