"""Dates as HTTP headers and Release files write them."""


def timestamp(text: str) -> float | None:
    """Seconds since the epoch, or None for what is no date."""
    from email.utils import mktime_tz, parsedate_tz

    try:
        return mktime_tz(parts) if (parts := parsedate_tz(text)) else None
    except (ValueError, OverflowError):
        return None
