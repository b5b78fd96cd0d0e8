"""Workflows, bake files and compose files."""

from imagegen.findings import Code, Kind

MISSING_DOCKERFILE = Code("missing-dockerfile", Kind.ERROR, "A workflow builds a file that is not there.")
UNQUOTED_VERSION = Code(
    "unquoted-version", Kind.WARNING, "GitHub reads an unquoted 3.10 in a workflow as 3.1."
)
UNEVALUATED_EXPRESSION = Code(
    "unevaluated-expression",
    Kind.UNKNOWN,
    "A workflow's value exists only at run time.",
    settle="`--matrix`, `--build-arg`",
)
UNREAD_BUILD = Code(
    "unread-build",
    Kind.UNKNOWN,
    "A workflow builds by bake, by a script or from another repository.",
    settle="`check -f`",
)
NOT_AN_AXIS = Code(
    "not-an-axis", Kind.WARNING, "A key of a bare matrix is a second list of jobs, and is left out."
)
PARENT_UNKNOWN = Code(
    "parent-unknown",
    Kind.UNKNOWN,
    "The build that makes this one's base image could not be decided.",
    settle="what settles the parent",
)
NEEDS_ARGUMENTS = Code(
    "needs-arguments",
    Kind.UNKNOWN,
    "A build fails while some `ARG`s have no value, and they may get one: nothing here builds that "
    "Dockerfile, or its workflow passes arguments that are known only in a run.",
    settle="`-f` with `--build-arg`",
)
