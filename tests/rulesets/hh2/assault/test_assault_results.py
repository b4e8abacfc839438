import pytest

from tests.rulesets.hh2.firing_range import house_rule
from tests.rulesets.hh2.manoeuvres import (
    FAIL,
    PASS,
    leaderships,
    melee,
    minefield,
    refused,
    was_asked,
    why_not,
    xs,
)
from tests.rulesets.hh2.troops import BOLT_PISTOL, squad
from wartable.effects.vocabulary import Modify
from wartable.engine import events
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED


def beaten(scene, winner=None, by=1, **loser):
    """A combat whose dice are scripted up to the point where the second unit has lost by so many Wounds."""
    scene.dice(hit=[6] * by, wound=[6] * by)
    return melee(scene, winner or squad(A=by), squad(**{"W": by + 1, "Sv": "-", "A": 0} | loser))


@pytest.mark.rule("hh2.assault.determine-assault-results", "hh2.morale.losing-an-assault")
def test_the_loser_checks_morale_less_the_difference_in_wounds_and_fights_on_if_it_holds(scene):
    unit, enemy = melee(scene, squad(A=3, W=2, Sv="-"), squad(W=4, Sv="-"))

    scene.dice(hit=[6] * 4, wound=[6] * 4, leadership=[2, 3]).fight()

    assert [(test.unit, test.against) for test in scene.events(events.Tested)] == [(enemy.id, 5)]
    assert (unit.has(LOCKED), enemy.has(LOCKED)) == (True, True)


@pytest.mark.rule("hh2.morale.losing-an-assault")
def test_a_loser_that_rolls_over_its_modified_leadership_falls_back(scene):
    _, enemy = beaten(scene, by=2)

    scene.dice(leadership=[3, 3], sweep=[1], escape=[6], fall_back=[2, 2]).fight()

    assert (enemy.has(FALLING_BACK), enemy.has(LOCKED)) == (True, False)


@pytest.mark.rule("hh2.assault.determine-assault-results")
def test_saved_wounds_do_not_count_and_a_draw_calls_for_no_check(scene):
    unit, _ = melee(scene, squad(A=2, W=2), squad(W=2))

    scene.dice(hit=[6] * 3, wound=[6] * 3, save=[1, 6, 1]).fight()

    assert (leaderships(scene), unit.has(LOCKED)) == ([], True)


@pytest.mark.rule("hh2.assault.determine-assault-results")
def test_instant_death_counts_every_wound_lost_and_overkill_counts_nothing(scene):
    melee(scene, squad(S=8, I=3), squad(2, W=3, Sv="-", A=0))

    scene.dice(hit=[6], wound=[6], leadership=PASS).fight()

    assert leaderships(scene) == [4]


@pytest.mark.rule("hh2.assault.determine-assault-results")
def test_a_side_that_destroys_its_enemy_wins_whatever_it_lost(scene):
    unit, _ = melee(scene, squad(W=4, Sv="-"), squad(A=3, Sv="-"))

    scene.dice(hit=[6] * 4, wound=[6] * 4).fight()

    assert (unit.wounds, leaderships(scene), unit.has(LOCKED)) == ([1], [], False)


@pytest.mark.rule("hh2.assault.determine-assault-results")
def test_wounds_from_overwatch_do_not_count(scene):
    unit, enemy = scene.face_off(squad(W=2, Sv="-"), squad(1, BOLT_PISTOL), inches=3)
    scene.dice(charge=[3, 3], hit=[6], wound=[6]).charge(unit, enemy, reaction="Overwatch")

    scene.dice(hit=[1] * 3).fight()

    assert (unit.wounds, leaderships(scene)) == ([1], [])


@pytest.mark.rule("hh2.assault.our-weapons-are-useless")
def test_a_loser_that_cannot_hurt_its_enemy_may_choose_to_fail(scene):
    _, enemy = beaten(scene, squad(T=8))

    scene.answer("Our Weapons are Useless", "Fail").dice(sweep=[1], escape=[6], fall_back=[2, 2]).fight()

    assert enemy.has(FALLING_BACK)


@pytest.mark.rule("hh2.assault.our-weapons-are-useless")
def test_a_loser_that_could_wound_on_a_six_has_no_such_choice(scene):
    beaten(scene, squad(T=7))

    scene.dice(leadership=PASS).fight()

    assert not was_asked(scene, "Our Weapons are Useless")


@pytest.mark.rule("hh2.special.fearless", "hh2.unit-type.daemon")
@pytest.mark.parametrize(
    ("loser", "dice"), [({"rules": ["Fearless"]}, []), ({"kind": "Daemon"}, PASS)], ids=["Fearless", "Daemon"]
)
def test_some_may_never_choose_to_fail(scene, loser, dice):
    beaten(scene, squad(T=10), **loser)

    scene.dice(leadership=dice).fight()

    assert not was_asked(scene, "Our Weapons are Useless")


@pytest.mark.rule("hh2.assault.sweeping-advances")
@pytest.mark.parametrize(("sweep", "survivors"), [(3, 0), (2, 1), (1, 1)], ids=["higher", "tied", "lower"])
def test_the_winner_must_beat_the_losers_roll_plus_initiative(scene, sweep, survivors):
    winner, enemy = beaten(scene, squad(I=5), rules=["Eternal Warrior", "Iron Halo"])

    scene.dice(save=[1], leadership=FAIL, sweep=[sweep], escape=[3], fall_back=[2, 2] * survivors).fight()

    assert len(enemy) == survivors
    assert [each.by for each in scene.events(events.Slain)] == [winner.unit.id] * (1 - survivors)


@pytest.mark.rule("hh2.assault.sweeping-advances")
def test_a_sweep_uses_the_highest_unmodified_initiative(scene, monkeypatch):
    dazed = house_rule(monkeypatch, "Dazed in pursuit", Modify(Stat.I, add=-3))
    _, enemy = beaten(scene, squad(A=0, I=2) + squad(I=5, rules=[dazed]))

    scene.dice(leadership=FAIL, sweep=[3], escape=[3]).fight()

    assert len(enemy) == 0


@pytest.mark.rule("hh2.assault.sweeping-advances")
def test_the_winner_may_let_the_loser_go(scene):
    _, enemy = beaten(scene)

    scene.answer("Sweeping Advance", "Let them go").dice(leadership=FAIL, fall_back=[2, 2]).fight()

    assert xs(enemy) == [25]


@pytest.mark.rule("hh2.assault.sweeping-advances")
def test_one_model_in_cataphractii_armour_keeps_its_unit_from_sweeping(scene):
    _, enemy = beaten(scene, squad() + squad(A=0, rules=["Cataphractii Terminator Armour"]))

    scene.dice(leadership=FAIL, fall_back=[2, 2]).fight()

    assert len(enemy) == 1
    assert "Cataphractii" in why_not(scene, "Sweeping Advance")


@pytest.mark.rule("hh2.unit-type.artillery", "hh2.unit-type.automated-artillery")
@pytest.mark.parametrize("kind", ["Infantry (Artillery)", "Infantry (Automated Artillery)"])
def test_artillery_is_caught_by_a_sweep_without_a_roll(scene, kind):
    _, guns = melee(scene, squad(), squad(W=2, Sv="-", A=0) + squad(W=2, Sv="-", A=0, kind=kind))

    scene.dice(hit=[6], wound=[6], leadership=FAIL, sweep=[1]).fight()

    assert len(guns) == 0


@pytest.mark.rule("hh2.unit-type.artillery", "hh2.unit-type.automated-artillery")
@pytest.mark.parametrize("kind", ["Infantry (Artillery)", "Infantry (Automated Artillery)"])
def test_artillery_does_not_sweep(scene, kind):
    _, enemy = beaten(scene, squad() + squad(A=0, kind=kind))

    scene.dice(leadership=FAIL, fall_back=[2, 2]).fight()

    assert len(enemy) == 1


def consolidate(scene, piece, by):
    """Answer the Consolidation, from wherever the models then are, with a move eastwards."""
    scene.answer("Consolidation", lambda _: scene.steps(piece, [[(at.x + by, at.y)] for at in piece.positions]))


@pytest.mark.rule("hh2.assault.consolidation")
def test_the_victor_consolidates_by_its_highest_initiative_unslowed_by_terrain(scene):
    unit, _ = melee(scene, squad(I=5) + squad(I=2), squad(Sv="-"), terrain=[minefield(22, 15, 30, 25)])
    consolidate(scene, unit, 5)

    scene.dice(hit=[6], wound=[6], dangerous=[2, 2]).fight()

    assert xs(unit) == [25, 25]


@pytest.mark.rule("hh2.assault.consolidation")
def test_a_consolidation_goes_no_further(scene):
    unit, _ = melee(scene, squad(I=5), squad(Sv="-"))
    consolidate(scene, unit, 5.1)

    with refused("Movement Distance"):
        scene.dice(hit=[6], wound=[6]).fight()


@pytest.mark.rule("hh2.assault.consolidation")
def test_a_consolidation_stops_an_inch_from_the_unit_that_fled(scene):
    unit, _ = beaten(scene)
    consolidate(scene, unit, 2.5)

    with refused("Models in the Way"):
        scene.dice(leadership=FAIL, sweep=[1], escape=[6], fall_back=[1, 2]).fight()
