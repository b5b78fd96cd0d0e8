"""Addresses that rendering, checking, locking and the table must all spell alike."""

PYPI = "https://pypi.org/simple"
PYTORCH_HOST = "download.pytorch.org"
PYTORCH_INDEXES = f"https://{PYTORCH_HOST}/whl"


def as_apt_asks(url: str) -> str:
    """Object stores read a bare plus as a space, so apt escapes it."""
    return url.replace("+", "%2b")
