"""docker/metadata-action: the tags that it gives a run, by the rules of its manual."""

import csv
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from imagegen.inputs.workflows.actions.call import Call, Outputs
from imagegen.inputs.workflows.events import WORKSPACE
from imagegen.inputs.workflows.values import GAP, Partial
from imagegen.machine.values import Place, derived_from, is_known, unknown

_DEFAULT_RULES = ["type=schedule", "type=ref,event=branch", "type=ref,event=tag", "type=ref,event=pr"]
_PRIORITIES = {
    "schedule": 1000,
    "semver": 900,
    "pep440": 900,
    "match": 800,
    "edge": 700,
    "ref": 600,
    "raw": 200,
}
_VERSION = re.compile(
    r"v?(?P<version>(?P<major>\d+)\.(?P<minor>\d+)\.(?P<patch>\d+)(?P<early>[-.a-z][\w.-]*)?)"
)


@dataclass(frozen=True)
class _Run:
    event: str
    ref: str
    commit: str
    default_branch: str

    def name(self, kind: str) -> str:
        """The branch's or tag's name, or nothing when the ref is of another kind."""
        if GAP.match(self.ref):
            return derived_from(self.ref)
        return self.ref.removeprefix(f"refs/{kind}/") if self.ref.startswith(f"refs/{kind}/") else ""

    @property
    def short_commit(self) -> str:
        return self.commit[:7]

    def filled(self, template: str, **more: str) -> str:
        is_default = self.name("heads") == self.default_branch
        values = {
            "branch": self.name("heads"),
            "tag": self.name("tags"),
            "sha": self.short_commit,
            "is_default_branch": str(is_default).lower(),
            "is_not_default_branch": str(not is_default).lower(),
            **more,
        }
        return re.sub(
            r"\{\{\s*(.*?)\s*\}\}",
            lambda match: values[match[1]] if match[1] in values else unknown(f"the run's {match[1]}"),
            template,
        )


def _attributes(line: str, unnamed: str) -> dict[str, str]:
    fields = [field.strip().partition("=") for field in next(csv.reader([line]))]
    return {key.lower() if equals else unnamed: value if equals else key for key, equals, value in fields}


def _version(rule: Mapping[str, str], run: _Run) -> tuple[str, bool]:
    text, pattern = run.filled(rule.get("value", "")) or run.name("tags"), rule.get("pattern", "")
    if not is_known(text):
        parts = {part: derived_from(text) for part in ("version", "major", "minor", "patch")}
        return run.filled(pattern, raw=text, **parts), True
    if not (match := _VERSION.fullmatch(text)):
        return "", False
    if match["early"] and "raw" not in pattern:
        return match["version"], False
    return run.filled(pattern, raw=text, **match.groupdict("")), not match["early"]


def _tag(rule: Mapping[str, str], run: _Run) -> tuple[str, bool]:
    """What a rule gives, which may be nothing, and whether `latest` comes with it."""
    match rule.get("type", "raw"), rule.get("event"):
        case "schedule", _:
            return run.filled(rule.get("pattern", "nightly")) if run.event == "schedule" else "", False
        case "semver" | "pep440", _:
            return _version(rule, run)
        case "match", _:
            return unknown("the part of the tag that matches") if rule.get("value") or run.name(
                "tags"
            ) else "", True
        case "edge", _:
            return "edge" if run.name("heads") == rule.get("branch", run.default_branch) else "", False
        case "ref", "pr":
            return run.name("pull").removesuffix("/merge"), False
        case "ref", event:
            return run.name("tags" if event == "tag" else "heads"), event == "tag"
        case "sha", _:
            return run.commit if rule.get("format") == "long" else run.short_commit, False
    return run.filled(rule.get("value", "")), False


def _names(call: Call, run: _Run) -> list[str]:
    flavor = {key: value for line in call.lines("flavor") for key, value in _attributes(line, "").items()}
    rules = [_attributes(line, "value") for line in call.lines("tags") or _DEFAULT_RULES if line[0] != "#"]

    if any(rule.get("type") == "schedule" for rule in rules):
        call.builder.session.event_uses.singled_out.add("schedule")

    def priority(rule: Mapping[str, str]) -> int:
        given = rule.get("priority", "")
        return (
            int(given) if re.fullmatch("[0-9]{1,9}", given) else _PRIORITIES.get(rule.get("type", "raw"), 100)
        )

    names, is_latest = [], flavor.get("latest") == "true"
    for rule in sorted(rules, key=priority, reverse=True):
        name, brings_latest = _tag(rule, run)
        if name and run.filled(rule.get("enable", "true")) != "false":
            own = "sha-" if rule.get("type") == "sha" else "pr-" if rule.get("event") == "pr" else None
            prefix = rule.get("prefix", own or flavor.get("prefix", ""))
            names.append(run.filled(prefix) + name + run.filled(rule.get("suffix", flavor.get("suffix", ""))))
            is_latest |= brings_latest and flavor.get("latest", "auto") == "auto"
    if is_latest and names:
        around = flavor if flavor.get("onlatest") == "true" else {}
        names.append(f"{around.get('prefix', '')}latest{around.get('suffix', '')}")
    return list(dict.fromkeys(re.sub(r"[^\w.\U000f0000-\U0010ffff-]+", "-", name) for name in names))


def metadata(call: Call) -> Outputs:
    run = _Run(*map(call.github, ("event_name", "ref", "sha", "event.repository.default_branch")))
    images = [_attributes(line, "name") for line in call.lines("images") if line[0] != "#"]
    if "=" not in call.text("images"):
        images = [{"name": name} for name in call.items("images")]
    names = _names(call, run)
    starts = [f"{image.get('name', '').lower()}:" for image in images if image.get("enable") != "false"]
    tags = [start + name for start in starts or [""] for name in names]
    separator = call.inputs.get("sep-tags") or "\n"
    # In the workspace, because bake is given no file from elsewhere.
    target = call.text("bake-target") or "docker-metadata-action"
    bake_file = f"{WORKSPACE}/.{call.name}.json"
    arguments = {
        "DOCKER_META_IMAGES": ",".join(start[:-1] for start in starts),
        "DOCKER_META_VERSION": "".join(names[:1]),
    }
    definition = json.dumps({"target": {target: {"tags": tags, "args": arguments}}}, ensure_ascii=False)
    call.runner.workspace.write(
        bake_file, definition, Place(call.builder.step.file, call.builder.step.line or 1)
    )
    outputs = {
        "version": names[0] if names else "",
        "tags": separator.join(tags),
        "tag-names": separator.join(names),
        "labels": f"org.opencontainers.image.created={unknown('the time of the run')}",
        "json": json.dumps({"tags": tags, "tag-names": names, "labels": {}}, ensure_ascii=False),
        **dict.fromkeys(
            ("bake-file", "bake-file-tags", "bake-file-labels", "bake-file-annotations"), bake_file
        ),
    }
    for name, value in outputs.items():
        call.runner.env[f"DOCKER_METADATA_OUTPUT_{name.upper().replace('-', '_')}"] = value
    return Partial(call.name, outputs)
