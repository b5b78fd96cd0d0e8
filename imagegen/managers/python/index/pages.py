"""The links on a project's page, in HTML (PEP 503) or JSON (PEP 691)."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urljoin

from imagegen.managers.python.formats.archives import Link
from imagegen.net.failures import BadAnswer

ACCEPTED_TYPES = (
    "application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html;q=0.2, text/html;q=0.1"
)
# The possessive forms keep a page of unclosed tags from taking quadratic time.
_TAG = re.compile(r"""<(a|base)\s((?>(?:[^<>"']++|"[^"]{0,4096}+"|'[^']{0,4096}+')*))>""", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")


def links_on(body: bytes, url: str) -> list[Link]:
    """Each link's `url` is left as the page has it, behind the page's own: see `address_of`."""
    text = body.decode(errors="replace")
    if not text.lstrip().startswith("{"):
        return list(_html_links(text, url))
    try:
        return [_json_link(entry, url) for entry in json.loads(text)["files"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadAnswer(f"{url} is not the page of a Python index") from None


def address_of(link: Link) -> str:
    """Joining addresses is slow, and few of a page's thousands of links are ever followed."""
    page, _, href = link.url.rpartition("\n")
    address = urljoin(page, href)
    # pip sends an index's password with every request to that host.
    login = re.match(r"(\w+://)([^/]*@)([^/]+/)", page)
    if login and address.startswith(login[1] + login[3]):
        return login[1] + login[2] + address.removeprefix(login[1])
    return address


def link_to(href: str, page: str = "") -> Link:
    address, _, fragment = href.partition("#")
    digest = re.search(r"(?:^|&)sha256=(\w+)", fragment)
    filename = unquote(address.partition("?")[0].rpartition("/")[2])
    return Link(filename, f"{page}\n{address}" if page else address, digest[1].lower() if digest else "")


def _html_links(text: str, url: str) -> Iterator[Link]:
    for tag, inside in _TAG.findall(text):
        attributes = {name.lower(): a or b or c for name, a, b, c in _ATTRIBUTE.findall(inside)}
        if not (href := html.unescape(attributes.get("href", ""))):
            continue
        if tag.lower() == "base":
            url = urljoin(url, href)
            continue
        metadata = attributes.get("data-core-metadata", attributes.get("data-dist-info-metadata", "false"))
        yield Link(
            *link_to(href, url)[:3],
            html.unescape(attributes.get("data-requires-python", "")),
            "data-yanked" in attributes,
            metadata != "false",
            attributes.get("data-dist-info-metadata", "false") != "false",
        )


def _json_link(entry: dict[str, Any], url: str) -> Link:
    return Link(
        str(entry["filename"]),
        link_to(entry["url"], url).url,
        str(entry.get("hashes", {}).get("sha256", "")).lower(),
        str(entry.get("requires-python") or ""),
        entry.get("yanked") not in (None, False),
        entry.get("core-metadata", entry.get("dist-info-metadata")) not in (None, False),
        entry.get("dist-info-metadata") not in (None, False),
    )
