"""Commands that are printed for a player to paste."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\+-]+")


def command_line(words: Iterable[object]) -> str:
    """Some words, quoted for this system's shell. Double quotes serve both the Command Prompt and PowerShell."""
    if sys.platform == "win32":
        return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in map(str, words))
    return shlex.join(map(str, words))  # noqa: TID251
