"""Battle-forged armies, and the limits of matched play."""

import pytest

from tests.rulesets.wh40k8.lists.papers import army, detachment, unit, warlord
from wartable.rulesets.wh40k8.lists.detachments import command_points
from wartable.rulesets.wh40k8.lists.legality import check

ROLES = ("HQ", "Troops", "Elites", "Fast Attack", "Heavy Support", "Flyer", "Lord of War", "Fortification")
PATROL = detachment("Patrol", warlord(), unit())


def problems(*units, points=None, mission=None, **keys):
    return list(check(army(*units, **keys), points, mission).problems)


def chart(name, slots, gives, transports):
    mark = pytest.mark.rule(f"wh40k8.detachment.{name.lower().replace(' ', '-')}")
    return pytest.param(name, slots, gives, transports, marks=mark, id=name)


@pytest.mark.parametrize(
    ("name", "slots", "gives", "transports"),
    [
        chart("Patrol", "1-2 1-3 0-2 0-2 0-2 0-2 0-0 0-0", 0, transports=True),
        chart("Battalion", "2-3 3-6 0-6 0-3 0-3 0-2 0-0 0-0", 5, transports=True),
        chart("Brigade", "3-5 6-12 3-8 3-5 3-5 0-2 0-0 0-0", 12, transports=True),
        chart("Vanguard", "1-2 0-3 3-6 0-2 0-2 0-2 0-0 0-0", 1, transports=True),
        chart("Spearhead", "1-2 0-3 0-2 0-2 3-6 0-2 0-0 0-0", 1, transports=True),
        chart("Outrider", "1-2 0-3 0-2 3-6 0-2 0-2 0-0 0-0", 1, transports=True),
        chart("Supreme Command", "3-5 0-0 0-1 0-0 0-0 0-0 0-1 0-0", 1, transports=True),
        chart("Super-heavy", "0-0 0-0 0-0 0-0 0-0 0-0 3-5 0-0", 3, transports=False),
        chart("Air Wing", "0-0 0-0 0-0 0-0 0-0 3-5 0-0 0-0", 1, transports=False),
        chart("Super-heavy Auxiliary", "0-0 0-0 0-0 0-0 0-0 0-0 1-1 0-0", 0, transports=False),
        chart("Fortification Network", "0-0 0-0 0-0 0-0 0-0 0-0 0-0 1-3", 0, transports=False),
    ],
)
def test_a_detachment_keeps_to_its_slots_and_gives_its_command_points(name, slots, gives, transports):
    bounds = {role: tuple(map(int, each.split("-"))) for role, each in zip(ROLES, slots.split(), strict=True)}
    least = {role: fewest for role, (fewest, _) in bounds.items()}

    def with_counts(changes):
        units = [unit(role) for role, count in (least | changes).items() for _ in range(count)]
        return command_points(army(*detachment(name, *units))) if units else None

    for role, (fewest, most) in bounds.items():
        assert [with_counts({role: count}) for count in (fewest, most, most + 1)] == [3 + gives, 3 + gives, None]
        assert not fewest or with_counts({role: fewest - 1}) is None
    allowed = sum(least.values()) * transports
    assert [with_counts({"Dedicated Transport": count}) for count in (allowed, allowed + 1)] == [3 + gives, None]


@pytest.mark.rule("wh40k8.detachment.auxiliary-support")
def test_auxiliary_support_is_one_unit_that_costs_a_command_point():
    def with_support(*roles):
        return command_points(army(*PATROL, *detachment("Auxiliary Support", *map(unit, roles))))

    assert [with_support("Elites"), with_support("Dedicated Transport")] == [2, 2]
    assert [with_support("Elites", "Troops"), with_support("Lord of War")] == [None, None]


@pytest.mark.rule("wh40k8.army.command-points")
def test_command_points_add_up_over_detachments_less_those_that_the_list_spends():
    units = [*detachment("Air Wing", *[unit("Flyer")] * 3), *detachment("Air Wing 2", *[unit("Flyer")] * 3), *PATROL]

    assert command_points(army(*units, command_points_spent=1)) == 4
    assert problems(*PATROL, command_points_spent=4) == ["The list spends 4 Command Points, and the army has 3."]


@pytest.mark.rule("wh40k8.army.battle-forged-armies")
def test_matched_play_needs_every_unit_in_a_detachment_and_open_play_does_not():
    stray, misspelt = unit("Elites"), unit("Elites", detachment="Vangard")

    assert problems(*PATROL) == problems(*PATROL, stray, mission="only-war") == []
    assert "in no Detachment: Elites" in problems(*PATROL, stray, mission="retrieval-mission")[0]
    assert "Did you mean 'Vanguard'?" in problems(*PATROL, misspelt)[0]
    assert command_points(army(*PATROL, stray)) is None


@pytest.mark.rule("wh40k8.army.battle-forged-armies")
def test_a_detachment_is_of_one_faction():
    mixed = detachment("Patrol", warlord(), unit(factions=("Ork",)))

    assert "The Patrol Detachment must be of one Faction" in problems(*mixed)[0]
    assert command_points(army(*mixed)) is None


@pytest.mark.rule("wh40k8.army.battle-forged-armies")
def test_a_squadron_and_a_crew_fill_one_slot():
    tanks = [unit("Heavy Support", "Each model is a separate unit", slot="Tanks")] * 3
    gun, crew = unit("Heavy Support", name="Gun"), unit("Heavy Support", name="Crew", parent=2)

    assert problems(*PATROL, *detachment("Patrol", gun, *tanks), crew) == []
    assert "at most 2 Heavy Support, and has 3" in problems(*PATROL, *detachment("Patrol", gun, gun, *tanks))[0]


def test_a_unit_is_split_just_as_its_abilities_say():
    def split(rule, *counts):
        units = [unit("Elites", rule, count=count, slot="One") for count in counts]
        return check(army(*PATROL, *detachment("Patrol", *units)))

    assert split("Combat Squads", 5, 5).problems == ()
    assert "two Combat Squads of equal size" in split("Combat Squads", 4, 6).problems[0]
    assert "Give it: split = 3" in split("Each model is a separate unit", 3).problems[0]
    assert "Whether the units of 'One' may share one slot." in split("Made up", 1, 1).unchecked


@pytest.mark.rule("wh40k8.matched-play.army-faction")
def test_a_matched_army_shares_a_faction_but_for_its_unaligned_units():
    def with_ally(*factions):
        return problems(*PATROL, unit("Elites", factions=factions, detachment="Auxiliary Support"))

    assert with_ally("Imperium", "Assassins") == with_ally("Unaligned") == []
    assert with_ally("Ork") == ["Army Faction: the army's units have no Faction keyword in common."]


@pytest.mark.rule("wh40k8.matched-play.battle-brothers")
def test_a_matched_detachment_needs_more_than_imperium_in_common_unless_it_is_of_fortifications():
    soup = detachment("Patrol", warlord(), unit(factions=("Imperium", "Skitarii")))
    works = detachment("Fortification Network", unit("Fortification", factions=("Imperium",)))

    assert problems(*soup) == ["The Patrol Detachment breaks Battle Brothers: its units have only IMPERIUM in common."]
    assert problems(*soup, mission="annihilation") == problems(*PATROL, *works) == []


@pytest.mark.rule("wh40k8.matched-play.points-limit", "wh40k8.matched-play.reinforcement-points")
def test_units_and_reinforcement_points_are_within_the_limit():
    units = detachment("Patrol", warlord(points=400), unit(points=100))

    assert problems(*units, points=500) == problems(*units, points=550, reinforcement_points=50) == []
    assert problems(*units, points_limit=499) == ["The army costs 500 points, which is 1 over the limit of 499."]
    assert "with 51 reinforcement points, which is 1 over" in problems(*units, points=550, reinforcement_points=51)[0]
    assert "The points limit: the list gives none." in check(army(*units)).unchecked


@pytest.mark.rule("wh40k8.matched-play.organised-events")
@pytest.mark.parametrize(("points", "most"), [(1000, 2), (1001, 3), (2000, 3), (3000, 4)])
def test_an_event_limits_detachments_and_datasheets_other_than_troops(points, most):
    def with_detachments(count):
        extra = (unit(detachment=f"Auxiliary Support {number}") for number in range(1, count))
        return problems(*PATROL, *extra, points=points)

    def with_veterans(count):
        units = detachment("Battalion", warlord(), unit("HQ"), *[unit()] * 6, *[unit("Elites")] * count)
        return problems(*units, points=points)

    assert with_detachments(most) == with_veterans(most) == []
    assert f"allows {most} Detachments" in with_detachments(most + 1)[0]
    assert f"the army has Elites {most + 1} times" in with_veterans(most + 1)[0]


@pytest.mark.rule("wh40k8.army.understrength-units")
def test_one_understrength_unit_of_a_kind_is_allowed_and_in_matched_play_only_as_auxiliary_support():
    short = unit("Elites", understrength=True)

    assert problems(*PATROL, *detachment("Auxiliary Support", short)) == problems(short, mission="only-war") == []
    assert "must be in an Auxiliary Support Detachment" in problems(*PATROL, *detachment("Patrol", short))[0]
    assert "2 understrength units of Elites" in problems(short, short, mission="only-war")[0]


@pytest.mark.rule("wh40k8.army.warlord")
@pytest.mark.parametrize(
    ("units", "problem"),
    [
        ([unit("HQ")], "must name its Warlord"),
        ([warlord(), warlord()], "has 2 Warlords"),
        ([unit("Fortification", "Warlord")], "cannot be the Warlord"),
        ([unit("HQ", "Warlord", "Inspiring Leader")], "only a Warlord that is a CHARACTER"),
        ([warlord("Inspiring Leader", "Legendary Fighter")], "has 2 Warlord Traits"),
    ],
)
def test_an_army_has_one_warlord_with_one_trait(units, problem):
    assert problem in problems(*units)[0]


def test_what_a_list_does_not_say_is_not_checked():
    unchecked = check(army(*PATROL, *detachment("Patrol", unit("", factions=()))), points=4000).unchecked

    assert [each.partition(":")[0] for each in unchecked[:3]] == [
        "The limits for organised events",
        "The Factions of units that have no Faction keywords",
        "The slots of units that have no Battlefield Role",
    ]
