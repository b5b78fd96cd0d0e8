"""Whether an image's apt would accept a Release file: its signature, its hashes and its dates."""

import hashlib
import time
from typing import NamedTuple

from imagegen import codes
from imagegen.findings import Code, Kind, SourceError
from imagegen.managers.apt.archive.keys import Keyring
from imagegen.managers.apt.archive.policy import Policy, SignatureStatus
from imagegen.managers.apt.archive.release import Release
from imagegen.managers.apt.formats.config import Config, parse_bool
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.net.cache import Cache
from imagegen.net.dates import timestamp
from imagegen.net.failures import redact

_CLOCK_SKEW_SECONDS = 10
_FETCH_AGAIN = "fetch the vendor's current key before the update"
_REJECTIONS = {
    SignatureStatus.EXPIRED: ("the key {keys} that signed it has expired", _FETCH_AGAIN),
    SignatureStatus.WEAK: (
        "this apt finds the key {keys} too weak (a SHA-1 binding signature, or too few bits)",
        "use the vendor's repository and key for this release of the distribution; "
        "or build on an older release, whose apt accepts this key",
    ),
    SignatureStatus.RENEWED: (
        "the key {keys} was renewed after it signed, which this apt does not accept",
        _FETCH_AGAIN,
    ),
    SignatureStatus.BAD: ("it was altered after it was signed, or signed with SHA-1 or a revoked key", None),
}
"""The cause and the fix."""

# From NVIDIA/cuda-repo-management@2944b7a, SIGNATURES.md.
NVIDIAS_RETIRED_KEY, NVIDIAS_KEY = "7fa2af80.pub", "3bf863cc.pub"
_NVIDIAS_SIGNER = "A4B469963BF863CC"


class Rules(NamedTuple):
    """A source's options over apt's configuration."""

    entry: SourceEntry
    config: Config

    def flag(self, option: str, key: str, default: bool = False) -> bool:
        own = parse_bool(self.entry.option(option) or "")
        return self.config.flag(key, default) if own is None else own

    def seconds(self, option: str, key: str) -> int:
        value = self.entry.option(option) or self.config.get(key)
        return int(value) if value.isdecimal() and len(value) < 19 else 0

    @property
    def allows_unsigned(self) -> bool:
        return bool(self.entry.trusted) or self.flag("allow-insecure", "Acquire::AllowInsecureRepositories")

    @property
    def allows_weak_hashes(self) -> bool:
        return self.allows_unsigned or self.flag("allow-weak", "Acquire::AllowWeakRepositories")


def refused(code: Code, message: str, fix: str | None = None, kind: Kind = Kind.ERROR) -> SourceError:
    return SourceError(kind, code, redact(message), fix)


def signature_fault(release: Release, keyring: Keyring, policy: Policy, cache: Cache) -> SourceError | None:
    if not release.is_signed:
        return refused(
            codes.REPOSITORY_UNSIGNED, f"{release.url} is not signed, so apt refuses the repository"
        )
    outcome, issuers = _verify(release, keyring, policy, cache)
    keys = " or ".join(issuers)
    if outcome is SignatureStatus.GOOD:
        return None
    if outcome is SignatureStatus.DOUBTFUL:
        message = (
            f"{release.url} is signed by {keys}; whether this image's apt accepts that key cannot be told"
        )
        return refused(codes.KEY_UNKNOWN, message, kind=Kind.UNKNOWN)
    if keyring.uncertain and outcome is not SignatureStatus.BAD:
        message = f"{release.url} needs the key {keys}, which may be in a file whose content is not known"
        return refused(codes.KEY_UNKNOWN, message, "fetch the key from a URL, or COPY it", Kind.UNKNOWN)
    if outcome is SignatureStatus.NO_KEY:
        causes = [f"{release.url} is signed by {keys}, which is not among the keys that apt trusts for it"]
        # A key file that apt passed over is itself the thing to mend.
        fix = None if keyring.passed_over else _how_to_get(issuers)
        return refused(codes.KEY_MISSING, "\n".join([*causes, *keyring.passed_over]), fix)
    cause, fix = _REJECTIONS[outcome]
    message = f"apt rejects the signature of {release.url}: {cause.format(keys=keys)}"
    return refused(codes.SIGNATURE_REJECTED, message, fix)


def _how_to_get(issuers: list[str]) -> str:
    if _NVIDIAS_SIGNER in issuers:
        return f"NVIDIA changed its key in 2022: add {NVIDIAS_KEY}, or cuda-keyring, before the update"
    return "fetch the vendor's current key to /etc/apt/keyrings first, and name it with `signed-by`"


def _verify(
    release: Release, keyring: Keyring, policy: Policy, cache: Cache
) -> tuple[SignatureStatus, list[str]]:
    """The outcome is kept for the day, since keys and algorithms expire by date."""
    inputs = (release.raw, release.detached_signature or b"", *keyring.keys)
    digests = [hashlib.sha256(data).hexdigest() for data in inputs]
    key = f"signature {time.gmtime()[:3]} {digests} {sorted(keyring.fingerprints)} {policy}"
    if (known := cache.load(key)) is None:
        from imagegen.managers.apt.archive.openpgp import verify

        outcome, issuers = verify(release, keyring, policy)
        cache.store(key, known := (outcome.value, issuers))
    return SignatureStatus(known[0]), known[1]


def check_dates(release: Release, rules: Rules) -> None:
    """A cached Release is judged as of when it was read: the server will have a newer one by now."""
    if not rules.flag("check-date", "Acquire::Check-Date", True):
        return
    now = release.evidence.as_of or time.time()
    date = timestamp(release.fields.get("date", ""))
    skew = rules.seconds("date-max-future", "Acquire::Max-FutureTime") or _CLOCK_SKEW_SECONDS
    if date and date > now + skew:
        raise refused(codes.RELEASE_EXPIRED, f"{release.url} is not valid until {release.fields['date']}")
    if not rules.flag("check-valid-until", "Acquire::Check-Valid-Until", True):
        return
    stated = release.fields.get("valid-until")
    if not (end := timestamp(stated or "")) and stated:
        raise refused(
            codes.RELEASE_EXPIRED, f"{release.url} has a Valid-Until that is no date: {stated[:40]}"
        )
    if date and end and (least := rules.seconds("valid-until-min", "Acquire::Min-ValidTime")):
        end = max(end, date + least)
    if date and (most := rules.seconds("valid-until-max", "Acquire::Max-ValidTime")):
        end = min(end or date + most, date + most)
    if end and end < now:
        day = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(end))
        raise refused(codes.RELEASE_EXPIRED, f"{release.url} expired on {day}")
