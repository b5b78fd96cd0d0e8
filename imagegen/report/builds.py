"""A list of builds, for people and for programs."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from imagegen.check.model import Build
from imagegen.check.unread import Unread
from imagegen.machine.marked import shown
from imagegen.machine.values import is_known
from imagegen.report.escape import counted, one_line, printable, some
from imagegen.report.groups import lines_of
from imagegen.report.names import distinctions

JSON_SCHEMA = 1


def builds_as_json(builds: Sequence[Build], unread: Sequence[Unread]) -> str:
    entries = [
        {
            "id": build.id,
            "source": build.source,
            "dockerfile": os.path.normpath(build.path),
            "context": build.context and os.path.normpath(build.context),
            "target": build.target,
            "platform": build.platform,
            "build_args": {
                k: v if v is not None and is_known(v) else None for k, v in build.build_args.items()
            },
            "contexts": {shown(name): shown(value) for name, value in build.contexts.items()},
            "tags": [shown(tag) for tag in build.tags],
            "needs": build.needs,
            "defaults": build.by_default,
        }
        for build in builds
    ]
    return json.dumps({"schema": JSON_SCHEMA, "builds": entries, "unread": unread_as_data(unread)}, indent=2)


def unread_as_data(unread: Sequence[Unread]) -> list[dict[str, str | None]]:
    return [{"source": entry.source, "reason": entry.reason, "fix": entry.fix} for entry in unread]


def builds_as_text(builds: Sequence[Build], unread: Sequence[Unread]) -> str:
    groups: dict[str, list[Build]] = {}
    for build in builds:
        if not build.by_default:
            groups.setdefault(build.matrix or build.path, []).append(build)
    blocks = [list(_lines(file, members)) for file, members in groups.items()]
    if by_default := [f"  {one_line(build.path)}" for build in builds if build.by_default]:
        blocks.append(["Built by nothing here, and so checked with their defaults:", *by_default])
    blocks += [[printable(line) for line in lines_of([entry.finding])] for entry in unread]
    total = (
        f"{counted(len(builds), 'build')} of {counted(len({build.path for build in builds}), 'Dockerfile')}"
    )
    blocks.append([total + (f"; {len(unread)} unread" if unread else "")])
    return "\n\n".join("\n".join(block) for block in blocks)


def _lines(file: str, builds: Sequence[Build]) -> Iterator[str]:
    sources = list(
        dict.fromkeys(
            Path(build.workflow).name or build.source.partition(":")[0]
            for build in builds
            if not build.matrix
        )
    )
    parents = list(
        dict.fromkeys(each.matrix or each.path for build in builds for each in build.parents.values())
    )
    heading = [counted(len(builds), "build")]
    heading += [f"from {some(sources)}"] * bool(sources) + [f"on {some(parents)}"] * bool(parents)
    yield one_line(f"{file}: {', '.join(heading)}")
    if len(builds) > 1:
        yield from (f"  {one_line(name)}" for name in distinctions(builds))
    elif builds[0].matrix:
        yield f"  {one_line(builds[0].id)}"
