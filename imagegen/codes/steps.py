"""Scripts, programs, files and users."""

from imagegen.findings import Code, Kind

STEP_FAILS = Code(
    "step-fails",
    Kind.ERROR,
    "The script itself fails: it reaches `exit 1`, needs bash under dash, lacks a file or its x bit, or "
    "writes where its user may not.",
)
COMMAND_NOT_FOUND = Code(
    "command-not-found",
    Kind.ERROR,
    "A program is not in the image or not on `PATH`, or a slip such as a second `RUN` stands as a command. "
    "The fix names the package that has it.",
)
NOT_ROOT = Code("not-root", Kind.ERROR, "apt or `useradd` runs after a `USER` that is not root.")
CRLF_SCRIPT = Code("crlf-script", Kind.WARNING, "A script has CRLF line ends.")
UNKNOWN_WORD = Code(
    "unknown-word",
    Kind.UNKNOWN,
    "A word depends on something unknown, such as the host's kernel in `$(uname -r)`.",
    settle="a literal, or an `ARG`",
)
OPAQUE_STEP = Code(
    "opaque-step", Kind.UNKNOWN, "An installer or an unread script may have added sources. By itself, a note."
)
UNMODELLED_COMMAND = Code("unmodelled-command", Kind.UNKNOWN, "apt is run in a way that has no model.")
UNREAD_LAYER = Code("unread-layer", Kind.UNKNOWN, "The answer turns on a large layer.", settle="`--deep`")
STEP_NOT_FOLLOWED = Code(
    "step-not-followed", Kind.UNKNOWN, "The script cannot be parsed, or is past a [limit](limits.md)."
)
UNKNOWN_USER = Code(
    "unknown-user", Kind.ERROR, "`USER`, `chown` or `su` names a user or a group that does not exist."
)
ACCOUNT_EXISTS = Code(
    "account-exists",
    Kind.ERROR,
    "`useradd` or `groupadd` asks for a name or an id that is taken. Ubuntu 24.04 has the uid 1000.",
)
SUDO_PASSWORD = Code("sudo-password", Kind.ERROR, "sudo would ask for a password.")
