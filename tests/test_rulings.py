"""The page of rulings points at code that is there."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "wartable"
ROWS = re.findall(r"^\| (.+) \| (.+) \|$", (ROOT / "docs" / "rulings.md").read_text(encoding="utf-8"), re.MULTILINE)
PLACES = [place for _, places in ROWS if places not in ("To change it", "---") for place in places.split("; ")]
FILE_AND_NAMES = re.compile(r"`(?P<file>[\w/]+\.(?:py|toml))`(?:: (?P<names>`\w+`(?:, `\w+`)*))?")
OPTION_OR_KEY = re.compile(r"`--[\w-]+`|`\w+` in an (?:army|table) file")


def path_of(file):
    return (PACKAGE if file.startswith(("engine/", "table/", "rulesets/")) else PACKAGE / "rulesets" / "hh2") / file


def defined_in(path):
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return assigned | {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def test_every_ruling_says_where_to_change_it():
    assert PLACES
    assert [place for place in PLACES if not (FILE_AND_NAMES.fullmatch(place) or OPTION_OR_KEY.fullmatch(place))] == []


@pytest.mark.parametrize("place", sorted({place for place in PLACES if FILE_AND_NAMES.fullmatch(place)}))
def test_each_file_exists_and_defines_what_the_page_names(place):
    file, names = FILE_AND_NAMES.fullmatch(place).groups()

    assert path_of(file).is_file()
    assert not names or set(re.findall(r"\w+", names)) <= defined_in(path_of(file))
