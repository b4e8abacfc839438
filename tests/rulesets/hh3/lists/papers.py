"""Army files and lists for tests."""

from pathlib import Path

from msgspec.structs import replace

from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.rulesets.armies import army_in, check_army, picked, validate

SAMPLE = (Path(__file__).parents[3] / "armies" / "version-1-hh3.toml").read_text(encoding="utf-8")
WARRIOR = {**dict.fromkeys(("M", "LD", "CL", "WP", "IN"), 7), **dict.fromkeys(("WS", "BS", "S", "T", "I"), 4)}
WARRIOR |= {"W": 1, "A": 1, "SAV": "3+"}


def read(text):
    army = army_in(text.encode(), "mine.toml")
    validate(army)
    return army


def unit(role, detachment="", *, kind="Infantry", name=None, points=100, traits=(), stats=None, count=1, **more):
    model = ModelEntry(name or role, WARRIOR | (stats or {}), count, kind, traits=traits)
    return UnitEntry(name or role, (model,), role, points, detachment=detachment, **more)


def built_in(name, **changes):
    """A built-in unit without its weapons, on which no list's legality depends."""
    (entry,) = picked("hh3", name, {}).units
    return replace(entry, models=tuple(replace(model, weapons=()) for model in entry.models), **changes)


def army_of(*units, faction="Legion"):
    return Army("hh3", "Test", units, allegiance="Loyalist", faction=faction)


def faults(*units, points=3000, mission=None, faction="Legion"):
    """A list's problems, as one text."""
    return " ".join(check_army(army_of(*units, faction=faction), points, mission).problems)
