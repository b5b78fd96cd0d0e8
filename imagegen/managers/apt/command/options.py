"""The options of apt-get(8) and apt(8): their spellings, their settings, and the verbs that take them."""

from typing import NamedTuple


class Option(NamedTuple):
    setting: str
    takes_value: bool = False


CHANGING_VERBS = frozenset(
    [
        "install",
        "reinstall",
        "remove",
        "purge",
        "upgrade",
        "dist-upgrade",
        "full-upgrade",
        "dselect-upgrade",
        "autoremove",
        "auto-remove",
        "autopurge",
    ]
)
REMOVING_VERBS = frozenset({"remove", "purge", "autoremove", "autopurge"})
_BUILD_VERBS = frozenset({"build-dep", "satisfy"})
_CLEANING_VERBS = frozenset({"clean", "autoclean", "auto-clean", "distclean", "dist-clean"})
APT_GET_VERBS = (
    CHANGING_VERBS
    | _BUILD_VERBS
    | _CLEANING_VERBS
    | {"update", "check", "source", "download", "changelog", "indextargets", "markauto", "unmarkauto"}
    | {"moo", "help"}
)
APT_ONLY_VERBS = frozenset(
    [
        "list",
        "search",
        "show",
        "showsrc",
        "info",
        "policy",
        "depends",
        "rdepends",
        "edit-sources",
        "modernize-sources",
        "why",
        "why-not",
    ]
)


def _options(table: dict[str, str]) -> dict[str, Option]:
    """Each key lists an option's spellings; a setting that ends in `=` takes a value."""
    return {
        spelling: Option(setting.removesuffix("="), setting.endswith("="))
        for spellings, setting in table.items()
        for spelling in spellings.split()
    }


_EVERYWHERE = _options(
    {
        "h help": "help",
        "v version": "version",
        "q quiet silent": "quiet",
        "c config-file": "config-file=",
        "o option": "option=",
        "audit": "APT::Audit",
        "color": "APT::Color",
        "d download-only": "APT::Get::Download-Only",
        "y yes assume-yes": "APT::Get::Assume-Yes",
        "assume-no": "APT::Get::Assume-No",
        "u show-upgraded": "APT::Get::Show-Upgraded",
        "m ignore-missing fix-missing": "APT::Get::Fix-Missing",
        "t target-release default-release": "APT::Default-Release=",
        "download": "APT::Get::Download",
        "ignore-hold": "APT::Ignore-Hold",
        "upgrade": "APT::Get::Upgrade",
        "only-upgrade": "APT::Get::Only-Upgrade",
        "allow-change-held-packages": "APT::Get::allow-change-held-packages",
        "allow-remove-essential": "APT::Get::allow-remove-essential",
        "allow-downgrades": "APT::Get::allow-downgrades",
        "force-yes": "APT::Get::force-yes",
        "print-uris": "APT::Get::Print-URIs",
        "trivial-only": "APT::Get::Trivial-Only",
        "mark-auto": "APT::Get::Mark-Auto",
        "remove": "APT::Get::Remove",
        "only-source": "APT::Get::Only-Source",
        "allow-unauthenticated": "APT::Get::AllowUnauthenticated",
        "install-recommends": "APT::Install-Recommends",
        "install-suggests": "APT::Install-Suggests",
        "fix-policy": "APT::Get::Fix-Policy-Broken",
        "with-source": "APT::Sources::With=",
    }
)
_SIMULATING = _options({"s simulate just-print recon dry-run no-act": "APT::Get::Simulate"})
_RESOLVING = _options(
    {
        "show-progress": "DpkgPM::Progress",
        "f fix-broken": "APT::Get::Fix-Broken",
        "purge": "APT::Get::Purge",
        "V verbose-versions": "APT::Get::Show-Versions",
        "autoremove auto-remove": "APT::Get::AutomaticRemove",
        "reinstall": "APT::Get::ReInstall",
        "solver": "APT::Solver=",
        "list-columns": "APT::Get::List-Columns",
        "planner": "APT::Planner=",
        "U update": "APT::Update",
        "strict-pinning": "APT::Solver::Strict-Pinning",
        "S snapshot": "APT::Snapshot=",
        "comment": "APT::History::Comment=",
    }
)
_UPGRADING = _options({"new-pkgs": "APT::Get::Upgrade-Allow-New"})
_UPDATING = _options(
    {
        "allow-insecure-repositories": "Acquire::AllowInsecureRepositories",
        "allow-weak-repositories": "Acquire::AllowWeakRepositories",
        "list-cleanup": "APT::Get::List-Cleanup",
        "allow-releaseinfo-change": "Acquire::AllowReleaseInfoChange",
        "e error-on": "APT::Update::Error-Mode=",
        "S snapshot": "APT::Snapshot=",
    }
    | {
        f"allow-releaseinfo-change-{field}": f"Acquire::AllowReleaseInfoChange::{field}"
        for field in ("origin", "label", "version", "codename", "suite", "defaultpin")
    }
)
FIRST_VERSIONS = {
    "APT::Update": "2.7",
    "APT::Snapshot": "2.7",
    "APT::Audit": "2.9",
    "APT::Color": "2.9",
    "APT::Get::List-Columns": "2.9",
    "APT::Solver::Strict-Pinning": "2.9",
    "APT::History::Comment": "2.9",
}
"""The settings whose options an older apt refuses."""

_BY_VERB = {
    **dict.fromkeys(CHANGING_VERBS, _EVERYWHERE | _SIMULATING | _RESOLVING),
    **dict.fromkeys(_CLEANING_VERBS | {"check"}, _EVERYWHERE | _SIMULATING),
    "upgrade": _EVERYWHERE | _SIMULATING | _RESOLVING | _UPGRADING,
    "update": _EVERYWHERE | _UPDATING,
}
ALL_OPTIONS = _EVERYWHERE | _SIMULATING | _RESOLVING | _UPGRADING | _UPDATING


def options_of(verb: str) -> dict[str, Option] | None:
    """None for a verb whose own options are not modelled."""
    return _BY_VERB.get(verb)
