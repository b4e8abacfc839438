"""The words of this edition's army lists."""

from wartable.engine.army_lists import Glossary, ProfileKind
from wartable.rulesets.hh3.lists.legality.kinds import kinds
from wartable.rulesets.hh3.lists.mounts import TITAN_MOUNTS, VEHICLE_MOUNTS
from wartable.rulesets.hh3.lists.primes import Prime
from wartable.rulesets.hh3.lists.roles import Role
from wartable.rulesets.hh3.lists.rows import ARMOURED_COLUMNS, FURTHER_ARMOURED_COLUMNS, PART_COLUMNS, WARRIOR_COLUMNS
from wartable.rulesets.hh3.lists.unit_types import UNIT_TYPES
from wartable.rulesets.hh3.lists.weapons import LISTS, MELEE_COLUMNS, RANGED_COLUMNS
from wartable.rulesets.hh3.special_rules import RULEBOOK
from wartable.table.terrain import ALLEGIANCES


def glossary() -> Glossary:
    """What a form offers to a player who writes a list."""
    return Glossary(
        allegiances=ALLEGIANCES,
        roles=tuple(map(str, Role)),
        detachments=tuple(kind.name for kind in kinds()),
        unit_types=UNIT_TYPES,
        profiles=(
            ProfileKind((*WARRIOR_COLUMNS, "INV")),
            ProfileKind((*ARMOURED_COLUMNS, *FURTHER_ARMOURED_COLUMNS), VEHICLE_MOUNTS),
            ProfileKind(PART_COLUMNS, TITAN_MOUNTS),
        ),
        weapon_columns=(*(each for each in RANGED_COLUMNS if each not in MELEE_COLUMNS), *MELEE_COLUMNS, *LISTS),
        primes=tuple(map(str, Prime)),
        rules=tuple(RULEBOOK.names),
    )
