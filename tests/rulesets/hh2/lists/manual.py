"""The manual's examples of army files."""

from tests.manual.pages import fenced

EXTENSION, ARMY_FILE = fenced("armies.md", "toml")
(OWN_RULES,) = fenced("own-rules.md", "toml")
