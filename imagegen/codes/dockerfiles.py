"""Dockerfile instructions."""

from imagegen.findings import Code, Kind

ARG_OUT_OF_SCOPE = Code(
    "arg-out-of-scope",
    Kind.ERROR,
    "An `ARG` is declared only before `FROM`, or never, so it is empty in the stage.",
)
BAD_EXPANSION = Code("bad-expansion", Kind.ERROR, "Docker cannot expand a `${…}`.")
INVALID_INSTRUCTION = Code(
    "invalid-instruction",
    Kind.ERROR,
    "Docker refuses an instruction, such as `EXPOSE 8888 # note` or `HEALTHCHECK --interval=30`.",
)
STAGE_ORDER = Code(
    "stage-order", Kind.ERROR, "`COPY --from` names a stage that is defined later. Unknown for a mount."
)
ARG_SHADOWS_ENV = Code(
    "arg-shadows-env",
    Kind.WARNING,
    "An `ARG` has the name of an `ENV` of the base, and builders differ on which wins.",
)
COPY_SOURCE_MISSING = Code(
    "copy-source-missing",
    Kind.ERROR,
    "The source of a `COPY` or a bind mount is missing, or `.dockerignore` keeps it out. Unknown if git "
    "ignores that path, and unchecked if an earlier step of the workflow may make it.",
    settle="making the file first, `--context`, or an ignore",
)
PATH_CONFLICT = Code(
    "path-conflict",
    Kind.ERROR,
    "`COPY`, `WORKDIR` or a mount needs a folder where a file or a link is, or the reverse.",
)
