"""The words of this edition's army lists."""

from wartable.engine.army_lists import Glossary, ProfileKind
from wartable.rulesets.hh2.lists.datasheets import ARMOURED_COLUMNS, FURTHER_ARMOURED_COLUMNS, WARRIOR_COLUMNS
from wartable.rulesets.hh2.lists.detachments import ALLIED, LORDS_OF_WAR
from wartable.rulesets.hh2.lists.mounts import MOUNT_NAMES
from wartable.rulesets.hh2.lists.roles import Role
from wartable.rulesets.hh2.lists.unit_types import UNIT_TYPES
from wartable.rulesets.hh2.lists.weapons import COLUMNS
from wartable.rulesets.hh2.profiles import PRIMARY
from wartable.rulesets.hh2.special_rules import RULEBOOK
from wartable.table.terrain import ALLEGIANCES


def glossary() -> Glossary:
    """What a form offers to a player who writes a list."""
    return Glossary(
        allegiances=tuple(ALLEGIANCES),
        roles=tuple(map(str, Role)),
        detachments=(PRIMARY, ALLIED, LORDS_OF_WAR),
        unit_types=UNIT_TYPES,
        profiles=(
            ProfileKind((*WARRIOR_COLUMNS, "Inv")),
            ProfileKind(("M", *ARMOURED_COLUMNS, *FURTHER_ARMOURED_COLUMNS), MOUNT_NAMES),
        ),
        weapon_columns=COLUMNS,
        rules=tuple(RULEBOOK.names),
    )
