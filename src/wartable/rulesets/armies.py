"""Loading an army of any ruleset, from a starter's name, an army file or a roster."""

import os.path
from collections.abc import Mapping
from pathlib import Path

from wartable.armies.army import Army, RuleUse, Verdict
from wartable.armies.army_file import army_from_toml
from wartable.armies.catalogue import OPTIONS, PICK, Catalogue
from wartable.armies.reading import list_in, read_list
from wartable.armies.roster import Roster
from wartable.engine.army_lists import ArmyLists, Glossary
from wartable.errors import BadInputError, did_you_mean, naming, unknown
from wartable.rulesets.hh2.lists.army_lists import ARMY_LISTS as HH2
from wartable.rulesets.hh3.lists.army_lists import ARMY_LISTS as HH3
from wartable.rulesets.wh40k8.lists.army_lists import ARMY_LISTS as WH40K8

_PLAYABLE: dict[str, ArmyLists] = {lists.ruleset: lists for lists in (HH2, HH3, WH40K8)}


def load_army(name_or_path: str | Path) -> Army:
    """A starter army, or the army in a file, with every value understood."""
    army = read_army(name_or_path)
    with naming(name_or_path):
        validate(army)
    return army


def read_army(name_or_path: str | Path) -> Army:
    """A starter army, or the army in a file, with its values not yet checked. A Path is never a starter's name."""
    path = Path(name_or_path)
    if isinstance(name_or_path, str) and name_or_path == path.stem:
        starters = starter_armies()
        if name_or_path.casefold() in starters:
            return starters[name_or_path.casefold()]
        if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on a name that is too long
            raise BadInputError(
                f"{name_or_path}: there is no such file or starter army.{did_you_mean(name_or_path, starters)} "
                f"The starters are: {', '.join(starters)}."
            )
    listed = read_list(path, check_ruleset=catalogue)
    if isinstance(listed, Army):
        return listed
    with naming(path):
        if isinstance(listed, Roster):
            return _imported(listed)
        imported = _imported(listed.roster)
        return listed.applied_to(imported, catalogue(imported.ruleset))


def army_in(content: bytes, name: str) -> Army:
    """The army in the content of a file of some name, with its values not yet checked. No other file is read."""
    listed = list_in(content, name, check_ruleset=catalogue)
    with naming(name):
        return listed if isinstance(listed, Army) else _imported(listed)


def validate(army: Army) -> None:
    """Raise BadInputError, naming the place, if the army's ruleset cannot understand one of its values."""
    _army_lists(army.ruleset).validate(army)


def starter_armies(ruleset: str | None = None) -> dict[str, Army]:
    """The armies that come with wartable, for one ruleset or for all, by the names that commands take."""
    chosen = _PLAYABLE.values() if ruleset is None else [_army_lists(ruleset)]
    return {name: army for lists in chosen for name, army in lists.starters().items()}


def catalogue(ruleset: str) -> Catalogue:
    """A ruleset's built-in units."""
    return _army_lists(ruleset).catalogue()


def picked(ruleset: str, unit: str, options: Mapping[str, object]) -> Army:
    """An army of one built-in unit, with some of its options."""
    document = {"ruleset": ruleset, "units": [{PICK: unit, OPTIONS: dict(options)}]}
    return army_from_toml(document, catalogue=catalogue(ruleset))


def glossary(ruleset: str) -> Glossary:
    """The words that a ruleset's lists are written in."""
    return _army_lists(ruleset).glossary()


def title_of(ruleset: str) -> str:
    """A ruleset's game and edition, as players know them."""
    return _army_lists(ruleset).title


def in_full(army: Army) -> Army:
    """An army with the values that it leaves to the rulebook written out, for showing."""
    return _army_lists(army.ruleset).in_full(army)


def rule_uses(army: Army) -> list[RuleUse]:
    """Each rule on an army once, army-wide rules first, and whether it takes effect."""
    return _army_lists(army.ruleset).rule_uses(army)


def check_army(army: Army, points: int | None = None, mission: str | None = None) -> Verdict:
    """Whether an army is legal, within a points limit and for one of its ruleset's missions if they are given."""
    return _army_lists(army.ruleset).check(army, points, mission)


def command_points(army: Army) -> int | None:
    """The Command Points with which an army begins a battle. None if it cannot have any."""
    return _army_lists(army.ruleset).command_points(army)


def problems(army: Army, points: int | None = None) -> list[str]:
    """Each way in which an army breaks the rules for choosing one, in a player's words."""
    return list(check_army(army, points).problems)


def _imported(roster: Roster) -> Army:
    return _army_lists(ruleset_of(roster)).army_from_roster(roster)


def _army_lists(ruleset: str) -> ArmyLists:
    if ruleset not in _PLAYABLE:
        raise unknown("ruleset", ruleset, _PLAYABLE)
    return _PLAYABLE[ruleset]


def ruleset_of(roster: Roster) -> str:
    """The ruleset whose game system a roster was built under."""
    for ruleset, lists in _PLAYABLE.items():
        if lists.recognises(roster):
            return ruleset
    game = f"'{roster.game_system}'" if roster.game_system else "a game that it does not name"
    raise BadInputError(f"this roster is for {game}, which wartable does not play. {_what_is_playable()}")


def _what_is_playable() -> str:
    titles = "; or ".join(lists.title for lists in _PLAYABLE.values())
    return f"Use a list for {titles}. Build it under that game system, and export it as .rosz, .ros or .json."
