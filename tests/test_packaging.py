import re
import tomllib
from pathlib import Path

from pathspec import GitIgnoreSpec

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
NOT_SHIPPED = GitIgnoreSpec.from_lines(["__pycache__/", "*.d.ts", ".*"])


def test_every_file_of_the_package_goes_into_the_wheel():
    """Hatch takes what `include` names, less what Git ignores."""
    included = GitIgnoreSpec.from_lines(PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["include"])
    ignored = GitIgnoreSpec.from_lines((ROOT / ".gitignore").read_text("utf-8").splitlines())
    needed = {f"src/{file}" for file in NOT_SHIPPED.match_tree_files(ROOT / "src", negate=True)}

    assert {Path(file).suffix for file in needed} >= {".py", ".toml", ".html", ".js"}
    assert [file for file in needed if ignored.match_file(file) or not included.match_file(file)] == []


def test_windows_can_hold_every_file_of_the_package():
    files = list(NOT_SHIPPED.match_tree_files(ROOT / "src", negate=True))
    reserved = re.compile(r'[<>:"|?*]|(^|[/\\])(con|prn|aux|nul|com\d|lpt\d)[./\\]', re.IGNORECASE)

    assert list(filter(reserved.search, files)) == []
    assert len({file.casefold() for file in files}) == len(files)
