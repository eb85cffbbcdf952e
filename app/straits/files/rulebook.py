"""The rulebook that ships with the program."""

import re
from dataclasses import dataclass
from functools import cache

from straits.files import shipped

_ENTRY = re.compile(r"^#+ (?P<heading>.+)\n+`(?P<id>[a-z]+\.[a-z-]+)`", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Page:
    id: str
    title: str
    markdown: str


@cache
def pages() -> list[Page]:
    files = sorted(shipped.folder("docs/rules").glob("*.md"))
    texts = {path.stem: path.read_text(encoding="utf-8") for path in files}
    return [Page(id, text.partition("\n")[0].lstrip("# "), text) for id, text in texts.items()]


@cache
def entries() -> dict[str, tuple[Page, str]]:
    """By rule id, the page and the heading of its entry."""
    return {
        entry["id"]: (page, entry["heading"])
        for page in pages()
        for entry in _ENTRY.finditer(page.markdown)
    }


def find(rule: str) -> tuple[Page, str] | None:
    return entries().get(rule)
