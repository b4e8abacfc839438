"""The manual's links lead somewhere, and its generated page is current."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from scripts import rules_covered
from tests.manual.pages import PAGES, anchors_in, links_in, text_of

FIRST_PAGES = re.findall(r"^\| \[.+\]\(docs/(.+)\) \|", text_of("README.md"), re.MULTILINE)


def resolves(page, link):
    """Another site is taken on trust."""
    address = urlsplit(link)
    if address.scheme:
        return True
    target = (PAGES[page].parent / unquote(address.path)).resolve() if address.path else PAGES[page]
    if address.fragment:
        return target in PAGES.values() and unquote(address.fragment) in anchors_in(target.name)
    return target.exists()


@pytest.mark.parametrize("page", PAGES)
def test_every_link_and_anchor_resolves(page):
    assert [link for link in links_in(page) if not resolves(page, link)] == []


@pytest.mark.parametrize("link", ["gone.md", "armies.md#gone", "#gone", "../src/gone.toml", "tabletop.png#top"])
def test_a_broken_link_would_be_found(link):
    assert not resolves("odds.md", link)


def test_the_readme_leads_with_nine_pages():
    names = "playing armies odds simulation campaigns python rulings performance architecture"

    assert [page.removesuffix(".md") for page in FIRST_PAGES] == names.split()


def test_the_readme_links_to_every_page():
    assert {f"docs/{page}" for page in PAGES if page != "README.md"} - set(links_in("README.md")) == set()


def test_the_page_of_rules_covered_is_current():
    assert text_of("rules-covered.md") == rules_covered.page(), "Run: python scripts/rules_covered.py"
