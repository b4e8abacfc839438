"""The examples in the page about armies."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[4] / "docs" / "armies.md").read_text(encoding="utf-8")
_SECOND_EDITION = _PAGE.partition("## The Horus Heresy, 3rd edition")[0]
ARMY_FILE, OWN_RULES, EXTENSION = re.findall(r"```toml\n(.*?)```", _SECOND_EDITION, re.DOTALL)
