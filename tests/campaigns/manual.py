"""The examples in the manual of campaign files."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs" / "campaign-files.md").read_text(encoding="utf-8")
TREE, MATRIX, MAP = re.findall(r"```toml\n(.*?)```", _PAGE, re.DOTALL)
