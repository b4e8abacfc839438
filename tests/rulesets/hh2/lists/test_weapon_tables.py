import pytest

from wartable.rulesets.hh2.lists.weapons import weapon_profile
from wartable.rulesets.hh2.special_rules import RULEBOOK

AUTO = [
    ("Astartes shotgun", 12, 4, None, "Assault 2, Concussive (1)"),
    ("Rotor cannon", 30, 3, None, "Assault 4, Pinning, Shell Shock (1)"),
    ("Autocannon", 48, 7, 4, "Heavy 2, Rending (6+)"),
    ("Reaper autocannon", 36, 7, 4, "Heavy 2, Rending (6+), Twin-linked"),
    ("Kheres assault cannon", 24, 6, 4, "Heavy 6, Rending (6+)"),
    ("Gravis autocannon", 48, 7, 4, "Heavy 3, Rending (6+), Twin-linked"),
    ("Gravis autocannon battery", 48, 7, 4, "Heavy 4, Rending (6+), Twin-linked"),
    ("Predator cannon", 48, 8, 4, "Heavy 4, Rending (6+)"),
    ("Punisher rotary cannon", 36, 6, 4, "Heavy 18, Pinning, Shell Shock (1)"),
    ("Accelerator autocannon", 48, 7, 4, "Heavy 8, Rending (6+), Exoshock (6+)"),
    ("\xa0- HE shell", 100, 8, 3, 'Ordnance 1, Massive Blast (7")'),
    ("\xa0- AE shell", 100, 10, 2, "Ordnance 1, Armourbane (Ranged)"),
    ("Skyreaper battery", 48, 7, 4, "Heavy 5, Skyfire, Twin-linked"),
    ("Anvilus autocannon battery", 48, 7, 4, "Heavy 4, Rending (5+), Sunder, Twin-linked"),
    ("Anvilus snub autocannon", 24, 7, 4, "Heavy 2, Sunder, Rending (5+), Twin-linked"),
    ("Leviathan storm cannon", 24, 7, 4, "Heavy 6, Rending (5+), Sunder"),
    ("\xa0- HE shells", 36, 8, 4, 'Heavy 1, Large Blast (5"), Pinning'),
    ("\xa0- AP shells", 36, 8, 2, "Heavy 2, Sunder"),
    ("\xa0- Flashburn shells", 24, 10, 1, "Heavy 1, Armourbane (Ranged), Gets Hot"),
]
BOLT = [
    ("Bolt pistol", 12, 4, 5, "Pistol 1"),
    ("Bolter", 24, 4, 5, "Rapid Fire"),
    ("Combi-bolter", 24, 4, 5, "Rapid Fire, Twin-linked"),
    ("Kraken bolter", 30, 4, 4, "Rapid Fire"),
    ("Tempest rounds", 18, 3, 6, "Assault 3, Ignores Cover"),
    ("Scorpius rounds", 24, 5, 4, "Assault 1, Breaching (4+)"),
    ("Nemesis bolter", 72, 5, 5, "Heavy 1, Rending (5+), Sniper, Pinning"),
    ("Heavy bolter", 36, 5, 4, "Heavy 4"),
    ("Gravis bolt cannon", 48, 5, 4, "Heavy 6, Twin-linked"),
    ("Gravis heavy bolter battery", 48, 5, 4, "Heavy 8, Twin-linked"),
    ("Avenger bolt cannon", 36, 6, 3, "Heavy 7"),
]
MISSILES = [
    ("\xa0- Frag", 48, 4, 6, 'Heavy 1, Blast (3"), Pinning'),
    ("\xa0- Krak", 48, 8, 3, "Heavy 1"),
    ("\xa0- Flak", 48, 7, 3, "Heavy 1, Skyfire"),
]


def assert_read_as_printed(name, inches, strength, ap, column):
    kind, *rules = column.split(", ")

    profile = weapon_profile(name, {"Range": f'{inches}"', "S": strength, "AP": ap or "-", "Type": column})

    assert (profile.max_range, profile.strength.fixed, profile.ap) == (inches, strength, ap)
    assert kind in (f"{profile.type} {profile.shots}", "Rapid Fire")
    assert kind.startswith(profile.type)
    assert list(profile.special_rules) == [rule.removeprefix("Large ").removeprefix("Massive ") for rule in rules]
    assert [rule for rule in profile.rules if not RULEBOOK.is_applied(rule)] == []


@pytest.mark.rule("hh2.profile.auto-weapons")
@pytest.mark.parametrize("line", AUTO, ids=lambda line: line[0])
def test_the_auto_weapons(line):
    assert_read_as_printed(*line)


@pytest.mark.rule("hh2.profile.bolt-weapons")
@pytest.mark.parametrize("line", BOLT, ids=lambda line: line[0])
def test_the_bolt_weapons(line):
    assert_read_as_printed(*line)


@pytest.mark.rule("hh2.profile.missile-launcher")
@pytest.mark.parametrize("line", MISSILES, ids=lambda line: line[0])
def test_the_missile_launcher(line):
    assert_read_as_printed(*line)
