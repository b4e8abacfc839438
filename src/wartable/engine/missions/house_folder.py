"""The user's `house-rules` folder, and which of its files stands for which house rule."""

from pathlib import Path

from wartable import files
from wartable.errors import BadInputError, did_you_mean, slip_for
from wartable.typography import folded

FOLDER = "house-rules"
NAMES = (
    "ambush",
    "ambush-at-dhorak-pass",
    "apex-missions",
    "blitz",
    "bunker-assault",
    "chaos-spawn",
    "defences",
    "firesweep",
    "meat-grinder",
    "patrol",
    "rescue",
    "sabotage",
    "seize-the-moment",
    "stand-ins",
    "tactical-strike",
    "zone-mortalis",
    "zone-mortalis-series",
)
"""Those of every ruleset and campaign, since they share the folder."""
_ENDINGS = ("", ".toml", ".txt", ".toml.txt", ".toml.toml")
"""Those that a file may be saved with where Windows hides them."""
_FILES = {name + ending: f"{name}.toml" for name in NAMES for ending in _ENDINGS}


def players_own(file: str) -> Path | None:
    """The user's file for a house rule, if they have one. A folder in which a name is misspelt is refused."""
    found = [path for path in sorted((files.home_folder() / FOLDER).glob("[!.]*")) if _stands_for(path) == file]
    if len(found) > 1:
        raise BadInputError(f"{found[0]} and {found[1].name} both stand for {file}. Remove one.")
    return next(iter(found), None)


def _stands_for(path: Path) -> str | None:
    """None for a file that is plainly something else, such as a note or an editor's backup."""
    name = folded(path.name)
    if name not in _FILES and (name.endswith((".toml", ".toml.txt")) or slip_for(name, _FILES)):
        hint = did_you_mean(name.partition(".")[0], NAMES)
        raise BadInputError(
            f"{path}: no house rule has that name.{hint} Move it out of the folder, or call it one of these, "
            f"with .toml: {', '.join(NAMES)}."
        )
    return _FILES.get(name)
