"""Small army lists and rosters for tests."""

import tomllib

from msgspec.structs import replace

from wartable.armies.army import Army, ModelEntry, UnitEntry
from wartable.armies.army_file import army_from_toml
from wartable.armies.roster import Force, Profile, Roster, Rule, Selection
from wartable.rulesets.wh40k8.lists.army_lists import ARMY_LISTS

PROFILE = {"M": 6, "WS": "3+", "BS": "3+", "S": 4, "T": 4, "W": 1, "A": 1, "Ld": 7, "Sv": "3+"}
FILE = """
ruleset = "wh40k8"
name = "Patrol"
reinforcement_points = 50
command_points_spent = 1
rules = ["Stubborn = Morale modifier (-1)"]

[weapons]
Flamer = { Range = 8, Type = "Assault D6", S = 4, AP = 0, D = 1, Abilities = ["Auto-hit"] }

[weapons."Plasma gun"]
Standard = { Range = 24, Type = "Rapid Fire 1", S = 7, AP = -3, D = 1 }
Supercharge = { Range = 24, Type = "Rapid Fire 1", S = 8, AP = -3, D = 2, Abilities = ["Overheats (slain)"] }

[[units]]
name = "Squad"
role = "Troops"
points = 61
power = 5
detachment = "Patrol"

[[units.models]]
name = "Trooper"
count = 4
keywords = ["Infantry"]
factions = ["Imperium", "Void Guard"]
profile = { M = 6, WS = "3+", BS = "3+", S = 4, T = 4, W = 1, A = 1, Ld = 7, Sv = "3+", Inv = "5+" }
weapons = ["Flamer"]

[[units]]
name = "Gunship"
role = "Flyer"
power = 8
understrength = true

[[units.models]]
name = "Gunship"
keywords = ["Vehicle", "Fly"]
profile = { M = "*", WS = "-", BS = "*", S = 6, T = 6, W = 10, A = "D3", Ld = 8, Sv = "3+" }
track = [{ W = "1-5", M = '20"-30"', BS = "4+" }, { W = "6-10+", M = '20"-50"', BS = "3+" }]
weapons = ["Plasma gun", "Plasma gun"]
"""


def army_file(text=FILE):
    army = army_from_toml(tomllib.loads(text))
    ARMY_LISTS.validate(army)
    return army


def unit(
    role="Troops", *rules, name=None, factions=("Imperium", "Void Guard"), keywords=("Infantry",), count=1, **keys
):
    model = ModelEntry("Trooper", PROFILE, count, keywords=keywords, factions=factions, rules=rules)
    return UnitEntry(name or role or "Unit", (model,), role, **keys)


def warlord(*rules, **keys):
    return unit("HQ", "Warlord", *rules, name="Warlord", keywords=("Infantry", "Character"), **keys)


def detachment(label, *units):
    return [replace(each, detachment=label) for each in units]


def army(*units, **keys):
    return Army("wh40k8", "Army", tuple(units), **keys)


def stats(name, **changes):
    values = {"Save" if column == "Sv" else column: str(value) for column, value in (PROFILE | changes).items()}
    return Profile(name, "Unit", values)


def line(name, kind="Rapid Fire 1", text="-", **changes):
    values = {"Range": "Melee" if kind == "Melee" else '24"', "Type": kind, "S": "4", "AP": "0", "D": "1"}
    return Profile(name, "Weapon", values | {"Abilities": text} | changes)


def ability(name, text="Nobody knows.", kind="Abilities"):
    return Profile(name, kind, {"Description": text})


def pick(name, *parts, number=1, kind="upgrade", **costs):
    """A selection of profiles, rules, categories and other selections."""

    def of(wanted):
        return tuple(part for part in parts if isinstance(part, wanted))

    return Selection(name, kind, number, costs, of(Profile), of(Rule), of(str), selections=of(Selection))


def arm(name, kind="Rapid Fire 1", number=1):
    return pick(name, line(name, kind), number=number)


def imported(*selections, force="Patrol Detachment", rules=(), others=()):
    forces = (Force(force, "Imperium - Space Marines", selections, rules), *others)
    army = ARMY_LISTS.army_from_roster(Roster("List", "", "Warhammer 40,000 8th Edition", forces))
    ARMY_LISTS.validate(army)
    return army


def loadouts(unit):
    return [(model.count, model.name, [weapon.name for weapon in model.weapons]) for model in unit.models]
