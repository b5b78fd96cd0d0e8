"""Locks and real builds."""

from imagegen.findings import Code, Kind

LOCK_MISSING = Code("lock-missing", Kind.ERROR, "There is no lock.")
LOCK_STALE = Code("lock-stale", Kind.ERROR, "The matrix has changed since it was locked.")
LOCK_WITHDRAWN = Code("lock-withdrawn", Kind.ERROR, "A locked version is gone.")
LOCK_DIGEST_GONE = Code("lock-digest-gone", Kind.ERROR, "A locked digest is gone.")
LOCK_MOVED = Code("lock-moved", Kind.ERROR, "A tag, a glob or a name resolves differently from the lock.")
LOCK_HASH_CHANGED = Code("lock-hash-changed", Kind.ERROR, "A locked `.deb` was replaced.")
LOCK_NEWER = Code("lock-newer", Kind.NOTE, "Something newer is published.")
LOCK_NEEDS_SERVERS = Code(
    "lock-needs-servers", Kind.UNKNOWN, "The table, or an image that is only local, cannot be locked."
)
ENGINE_AGREES = Code("engine-agrees", Kind.NOTE, "Real apt gave the same answer.")
ENGINE_DISAGREES = Code(
    "engine-disagrees", Kind.ERROR, "Real apt gave another answer, which is a bug in imagegen."
)
ENGINE_UNCONFIRMED = Code("engine-unconfirmed", Kind.UNKNOWN, "Real apt could not be asked.")
PARENT_FAILED = Code(
    "parent-failed", Kind.UNKNOWN, "The build that makes this one's base image fails.", "a fix in the parent"
)
BUILT = Code("built", Kind.NOTE, "The image was built.")
BUILD_FAILED = Code("build-failed", Kind.ERROR, "The build failed.")
IMAGE_DIFFERS = Code("image-differs", Kind.ERROR, "The image is not what was predicted.")
SMOKE_TEST = Code("smoke-test", Kind.ERROR, "The image does not work.")
PUSH_FAILED = Code("push-failed", Kind.ERROR, "A push failed.")
PUSH_INCOMPLETE = Code("push-incomplete", Kind.WARNING, "A multi-arch tag was not moved.")
