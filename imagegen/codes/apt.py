"""apt and dpkg commands."""

from imagegen.findings import Code, Kind

PACKAGE_NOT_FOUND = Code(
    "package-not-found",
    Kind.ERROR,
    "No source has that name. The fix names what replaces it, or a near name.",
)
VERSION_NOT_FOUND = Code(
    "version-not-found", Kind.ERROR, "No source has that version. The nearest are listed."
)
RELEASE_NOT_FOUND = Code(
    "release-not-found",
    Kind.ERROR,
    "`name/release` or `-t` names a release that no source has, or that lacks the package.",
)
VIRTUAL_PACKAGE = Code(
    "virtual-package", Kind.ERROR, "Several packages provide the name, and apt does not choose."
)
NO_CANDIDATE = Code("no-candidate", Kind.ERROR, "Every version is pinned below zero.")
WRONG_ARCHITECTURE = Code("wrong-architecture", Kind.ERROR, "The package is for another architecture.")
NO_PACKAGE_LISTS = Code(
    "no-package-lists", Kind.ERROR, "No `apt-get update` has run, or its lists were removed."
)
HELD_PACKAGE = Code(
    "held-package",
    Kind.ERROR,
    "A held package would change, go, or is in the way. The message says who holds it.",
)
DOWNGRADE = Code(
    "downgrade", Kind.ERROR, "A downgrade without `--allow-downgrades`. A hold behind it is a second finding."
)
UNPINNED_DEPENDENCY = Code(
    "unpinned-dependency",
    Kind.ERROR,
    "Only the top of an `=` chain is pinned, and apt takes the newest of the rest.",
)
VERSION_CONFLICT = Code(
    "version-conflict", Kind.ERROR, "Two parts of the command need different versions of one package."
)
REPOSITORY_PRIORITY = Code(
    "repository-priority",
    Kind.ERROR,
    "apt prefers another repository's version: the vendor's needs a priority pin.",
)
UNMET_DEPENDENCY = Code("unmet-dependency", Kind.ERROR, "Nothing can meet a dependency.")
PACKAGE_CONFLICT = Code("package-conflict", Kind.ERROR, "Two needed packages conflict.")
BROKEN_PACKAGES = Code("broken-packages", Kind.ERROR, "An earlier `dpkg` left dependencies unmet.")
ESSENTIAL_REMOVAL = Code("essential-removal", Kind.ERROR, "An essential package would be removed.")
REMOVAL_REFUSED = Code(
    "removal-refused", Kind.ERROR, "A package would be removed, and the command or apt's solver forbids that."
)
NEEDS_YES = Code("needs-yes", Kind.ERROR, "apt would ask, and nothing answers.")
UNAUTHENTICATED = Code("unauthenticated", Kind.ERROR, "A package comes from an unsigned repository.")
APT_USAGE = Code("apt-usage", Kind.ERROR, "apt refuses the command line.")
DEB_NOT_FOUND = Code(
    "deb-not-found", Kind.ERROR, "A local `.deb` is missing, or with `--probe-files` a listed one is 404."
)
DEB_SIZE = Code(
    "deb-size", Kind.ERROR, "With `--probe-files`, a `.deb` has another size than its index says."
)
BAD_DEB = Code("bad-deb", Kind.ERROR, "The file is not a whole Debian package.")
NAME_AS_REGEX = Code(
    "name-as-regex",
    Kind.WARNING,
    "No package has that name, so apt read it as a pattern and installs others.",
)
CUDA_MISMATCH = Code("cuda-mismatch", Kind.WARNING, "A library is built for another CUDA than the image's.")
HIDDEN_FAILURE = Code(
    "hidden-failure",
    Kind.WARNING,
    "A package command fails and its step does not, because of `;`, a pipe or `|| true`.",
)
MAY_PROMPT = Code(
    "may-prompt",
    Kind.WARNING,
    "tzdata or its like is installed without `DEBIAN_FRONTEND`, and can hang the build.",
)
PARTIAL_INDEX = Code(
    "partial-index", Kind.UNKNOWN, "The table knows too few versions.", settle="a run without `--offline`"
)
UNKNOWN_DEB = Code("unknown-deb", Kind.UNKNOWN, "A `.deb` is made during the build, or could not be fetched.")
APT_NOT_MODELLED = Code(
    "apt-not-modelled",
    Kind.UNKNOWN,
    "Search patterns, an external solver, or a `build-dep` that cannot be read.",
)
NO_SOURCE_ENTRIES = Code(
    "no-source-entries", Kind.ERROR, "`build-dep` or `source` runs with no `deb-src` source."
)
SOURCE_NOT_ADDED = Code(
    "source-not-added",
    Kind.WARNING,
    "Debian 12's `add-apt-repository` adds nothing beside `.sources` files alone.",
)
SOLVER_DEPENDENT = Code(
    "solver-dependent",
    Kind.UNKNOWN,
    "The result turns on which solver runs, or on an order of apt's that cannot be seen.",
    settle="`--engine docker`",
)
STALE_LISTS = Code(
    "stale-lists",
    Kind.UNKNOWN,
    "No `update` ran, and the base or a cache mount may hold old lists.",
    settle="`apt-get update`",
)
REGEX_TOO_COSTLY = Code("regex-too-costly", Kind.UNKNOWN, "A regular expression takes too long to match.")
CONFFILE_PROMPT = Code(
    "conffile-prompt",
    Kind.ERROR,
    "A package's file in /etc was written before the package was installed, so dpkg stops to ask.",
)
FILE_CONFLICT = Code("file-conflict", Kind.ERROR, "A `.deb` holds a file that belongs to another package.")
