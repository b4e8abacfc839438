"""The Legio's weapons: Range, Firepower, Strength, AP and Damage, and then their rules."""

import pytest

from wartable.armies.armoury import armoury as printed_armoury
from wartable.armies.army import Army
from wartable.rulesets.armies import catalogue
from wartable.rulesets.hh3.lists.weapons import armoury

WEAPONS = armoury(Army("hh3", "Armoury", (), printed_armoury(catalogue("hh3").weapons)))
LINES = [line for weapon in WEAPONS.values() for line in weapon.usable]


def told(line):
    modifiers = (f"{each.add:+}" for each in (line.initiative, line.attacks, line.strength))
    figures = modifiers if line.is_melee else (f"{line.max_range:g}", line.firepower, line.ranged_strength)
    return " ".join(map(str, (*figures, line.ap, line.damage, *line.special_rules)))


def family(rule, trait, *lines, melee=False):
    return pytest.param(trait, melee, list(lines), marks=pytest.mark.rule(rule), id=rule)


@pytest.mark.parametrize(
    ("trait", "melee", "lines"),
    [
        family(
            "hh3.profile.arc-ranged-weapons",
            "Arc",
            "12 2 6 5 1 Pistol Suppressive (1) Shock (Suppressed)",
            "24 3 3 6 1 Shred (5+) Rending (5+)",
        ),
        family("hh3.profile.bolt-weapons", "Bolt", "24 6 6 4 1 Pinning (2) Shred (4+)"),
        family("hh3.profile.missile-weapons", "Missile", "48 1 9 3 3 Armourbane Limited (1)"),
        family("hh3.profile.rad-weapons", "Rad", "8 1 4 3 1 Poisoned (2+) Phage (T)"),
        family(
            "hh3.profile.volkite-weapons", "Volkite", "30 2 6 5 1 Deflagrate (6)", "10 2 5 5 1 Pistol Deflagrate (5)"
        ),
        family("hh3.profile.titan-strike-weapons", "Strike", "6 1 12 2 10 Armourbane", "8 1 13 2 12 Armourbane"),
        family(
            "hh3.profile.titan-tactical-weapons",
            "Tactical",
            "48 3 7 4 2 Breaching (6+) Skyfire",
            "36 6 5 4 1",
            "48 2 9 2 2 Armourbane",
            "45 3 6 5 1 Heavy (FP) Deflagrate (6)",
        ),
        family(
            "hh3.profile.titan-strategic-weapons",
            "Strategic",
            "48 12 7 3 2 Suppressive (3)",
            "16 1 7 3 3 Template Panic (3)",
            '60 1 8 2 5 Blast (3")',
            '60 1 9 2 7 Blast (5") Power Hungry',
            '96 1 12 2 6 Blast (3") Armourbane',
            "82 5 9 2 4 Armourbane",
            "82 3 10 2 5 Armourbane",
            '60 1 12 2 8 Blast (5") Melta (48)',
            '120 1 13 2 12 Blast (3") Power Hungry Macro-auspex',
            '150 1 9 3 4 Blast (10") Shield-breaker (3)',
            '150 1 12 2 10 Blast (5") Power Hungry Macro-auspex',
            '150 1 13 2 12 Blast (3") Power Hungry Macro-auspex',
            '150 1 12 2 10 Blast (5") Macro-auspex',
            '150 1 13 2 12 Blast (3") Macro-auspex',
            "96 5 10 2 5 Armourbane Macro-auspex",
            '82 1 9 2 6 Blast (5") Macro-auspex',
            '82 1 12 2 9 Blast (7") Power Hungry Macro-auspex',
            '72 1 7 3 1 Blast (7") Shred (4+) Panic (4) Breaching (6+)',
            "72 1 10 2 8 Macro-auspex Armourbane Panic (4)",
            '36 1 0 None 0 Blast (5") Barrage Seismic Macro-drill Limited (1)',
        ),
        family(
            "hh3.profile.arc-melee-weapons",
            "Arc",
            "+1 +0 +1 3 1 Precision (6+) Shock (Suppressed)",
            "-1 +0 +3 3 2 Shock (Suppressed)",
            melee=True,
        ),
        family("hh3.profile.power-weapons", "Power", "+0 +0 +0 3 1 Breaching (6+)", melee=True),
    ],
)
def test_each_family_of_weapons_is_as_printed(trait, melee, lines):
    others = {"Tactical", "Strategic"} - {trait}
    alike = (line for line in LINES if trait in line.traits and others.isdisjoint(line.traits))

    assert [told(line) for line in alike if line.is_melee is melee] == lines
