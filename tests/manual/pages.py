"""The README and the pages under docs/, read as GitHub reads them."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


class Example(NamedTuple):
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def examples_in(page):
    """Its blocks of code. One that is only indented has no language."""
    blocks = (token for token in _tokens(page) if token.type in ("fence", "code_block"))
    return [Example(page, block.map[0] + 1, block.info, block.content) for block in blocks]


def fenced(page, language):
    return [example.text for example in examples_in(page) if example.language == language]


def links_in(page):
    """Where its links and pictures point."""
    spans = (span for token in _tokens(page) for span in token.children or ())
    return [span.attrs.get("href") or span.attrs["src"] for span in spans if span.type in ("link_open", "image")]


def anchors_in(page):
    tokens = _tokens(page)
    titles = (tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open")
    slugs = Counter(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)
    return {f"{slug}-{repeat}" if repeat else slug for slug, count in slugs.items() for repeat in range(count)}


@cache
def _tokens(page):
    return MarkdownIt().enable("table").parse(text_of(page))
