"""The pages of rulings point at code that is there."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "wartable"
PAGES = [("hh2", "rulings-hh2.md"), ("hh3", "rulings-hh3.md")]
PAGES += [("wh40k8", "rulings-40k.md"), ("wh40k8", "rulings-40k-scenarios.md")]
TABLE = re.compile(r"\| To change it \|\n.*\n((?:\|.*\n)+)")
ROW = re.compile(r"^\| .+ \| (.+) \|$", re.MULTILINE)
FILE_AND_NAMES = re.compile(r"`(?P<file>[\w/-]+\.(?:py|toml))`(?:: (?P<names>`\w+`(?:, `\w+`)*))?")
OPTION_OR_KEY = re.compile(r"`--[\w-]+`|`\w+` in an? (?:army|table) file")


def places_in(page):
    cells = ROW.findall("".join(TABLE.findall((ROOT / "docs" / page).read_text(encoding="utf-8"))))
    return sorted({place for cell in cells for place in cell.split("; ")})


def path_of(ruleset, file):
    return (PACKAGE if file.startswith(("engine/", "table/", "rulesets/")) else PACKAGE / "rulesets" / ruleset) / file


def defined_in(path):
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return assigned | {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def is_there(ruleset, place):
    if not (match := FILE_AND_NAMES.fullmatch(place)):
        return bool(OPTION_OR_KEY.fullmatch(place))
    path, names = path_of(ruleset, match["file"]), set(re.findall(r"\w+", match["names"] or ""))
    return path.is_file() and (not names or names <= defined_in(path))


@pytest.mark.parametrize(("ruleset", "page"), PAGES)
def test_every_ruling_names_a_place_that_is_there(ruleset, page):
    places = places_in(page)

    assert places
    assert [place for place in places if not is_there(ruleset, place)] == []
