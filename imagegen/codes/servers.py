"""Repositories, images and downloads."""

from imagegen.findings import Code, Kind

SOURCE_MALFORMED = Code("source-malformed", Kind.ERROR, "apt cannot read a sources file.")
SOURCE_CONFLICT = Code(
    "source-conflict", Kind.ERROR, "One source is listed with two `Signed-By` or `Trusted` values."
)
PREFERENCES_MALFORMED = Code("preferences-malformed", Kind.ERROR, "apt cannot read a pin file.")
APT_CONFIG_MALFORMED = Code("apt-config-malformed", Kind.ERROR, "apt cannot read a settings file.")
REPOSITORY_NOT_FOUND = Code(
    "repository-not-found",
    Kind.ERROR,
    "The repository is 404: a wrong path, or a release past its end of life.",
)
REPOSITORY_UNSIGNED = Code(
    "repository-unsigned", Kind.ERROR, "It has no signature, and the source is not marked as trusted."
)
KEY_MISSING = Code(
    "key-missing", Kind.ERROR, "It is signed by a key that apt does not trust for this source."
)
SIGNATURE_REJECTED = Code(
    "signature-rejected", Kind.ERROR, "It was altered, or this apt refuses its key as expired or weak."
)
BAD_KEY = Code("bad-key", Kind.ERROR, "`gpg --dearmor` or `apt-key` is given something that is no key.")
RELEASE_EXPIRED = Code("release-expired", Kind.ERROR, "Its `Release` is past its date, or not valid yet.")
RELEASE_WEAK = Code(
    "release-weak", Kind.ERROR, "Its `Release` has no SHA-256 or SHA-512. A warning where apt goes on."
)
INDEX_NOT_FOUND = Code("index-not-found", Kind.ERROR, "An index that `Release` lists is 404 in every form.")
INDEX_NOT_LISTED = Code(
    "index-not-listed", Kind.WARNING, "`Release` lacks the component or the architecture."
)
NO_CA_CERTIFICATES = Code(
    "no-ca-certificates",
    Kind.WARNING,
    "An https source in an image without ca-certificates gives no packages.",
)
IMAGE_NOT_FOUND = Code(
    "image-not-found", Kind.ERROR, "The tag or digest does not exist. Near tags are listed."
)
PLATFORM_NOT_FOUND = Code("platform-not-found", Kind.ERROR, "The tag has no image for this platform.")
BAD_REFERENCE = Code("bad-reference", Kind.ERROR, "It is not a valid image name.")
DOWNLOAD_FAILED = Code("download-failed", Kind.ERROR, "A URL that `ADD`, curl or wget needs is 404.")
CHECKSUM_MISMATCH = Code(
    "checksum-mismatch", Kind.ERROR, "A file does not have the checksum that `ADD` or `sha256sum -c` expects."
)
NO_NETWORK = Code("no-network", Kind.ERROR, "A step with `--network=none` needs to download something.")
URL_NOT_FOUND = Code("url-not-found", Kind.ERROR, "Another URL that the check reads is 404.")
NOT_CACHED = Code(
    "not-cached", Kind.UNKNOWN, "Neither the cache nor the table has it.", settle="a run without `--offline`"
)
UNREACHABLE = Code(
    "unreachable",
    Kind.UNKNOWN,
    "A server gave no usable answer after retries.",
    settle="another try, or `--offline`",
)
ACCESS_DENIED = Code(
    "access-denied",
    Kind.UNKNOWN,
    "401 or 403: it is missing or private.",
    settle="`docker login`, or for an apt repository a `--mirror` with the password",
)
BAD_ANSWER = Code(
    "bad-answer", Kind.UNKNOWN, "A login page, a wrong digest or a broken archive.", settle="another try"
)
INDEX_MISMATCH = Code(
    "index-mismatch",
    Kind.UNKNOWN,
    "An index does not match `Release`, as in a mirror in mid-sync.",
    settle="another try",
)
KEY_UNKNOWN = Code(
    "key-unknown",
    Kind.UNKNOWN,
    "The key may be in a file of unknown content, such as one from a key server.",
    settle="a key by URL or `COPY`",
)
SOURCE_UNSUPPORTED = Code("source-unsupported", Kind.UNKNOWN, "The source is not http or https.")
UNKNOWN_SOURCE = Code("unknown-source", Kind.UNKNOWN, "A sources or pin file has unknown content.")
TOO_LARGE = Code("too-large", Kind.UNKNOWN, "A download is past a size limit.")
TOO_MANY_SOURCES = Code("too-many-sources", Kind.UNKNOWN, "apt has more sources than the check reads.")
