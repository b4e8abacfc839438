import pytest

from tests.rulesets.hh3.assault.melees import against_a_hull, bystander, fights, melee, notes, resolves
from tests.rulesets.hh3.troops import BOLT_PISTOL, BOLTER, blade, squad, together, vehicle
from wartable.engine import events
from wartable.engine.answers import IllegalAnswerError
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.combats import lock
from wartable.rulesets.hh3.assault.terms import FELL_BACK, MASSACRED
from wartable.rulesets.hh3.terms import CHARGED, PINNED, ROUTED

AFTERMATH = "Aftermath"
STANDS, BREAKS = [1, 1], [6, 6]


def outnumbered(scene, leadership, *weapons, **loser):
    """The second player's lone model loses by one."""
    scene.dice(leadership=leadership)
    return melee(scene, squad(2, *weapons), squad(**loser))


def offered_to(scene, piece):
    return next(
        [it.label for it in ask.options] for ask in scene.asked if (ask.rule, ask.unit) == (AFTERMATH, piece.id)
    )


@pytest.mark.rule("hh3.core.combat-resolution")
def test_models_slain_and_numbers_are_taken_off_the_losers_leadership(scene):
    _, theirs = melee(scene, squad(2, blade(ap=2, d=2)), bystander(count=3, W=2))
    fights(scene.dice(hit=[4, 4], wound=[4, 4]))
    resolves(scene.dice(leadership=[2, 3], fall_back=[1]))
    assert notes(scene, "Combat Resolution") == ["wins the combat, 3 (2 for models slain, 1 for numbers) to 0"]
    assert (scene.events(events.Tested)[0].against, theirs.has(ROUTED)) == (4, True)


@pytest.mark.rule("hh3.core.combat-resolution")
def test_one_check_on_the_best_leadership_routs_the_whole_side(scene):
    led = together(squad(LD=5), squad(kind="Infantry (Sergeant)", LD=9))
    ours, first, second = scene.muster([squad(4)], [squad(), led])
    for piece, x in ((first, 19), (ours, 20), (second, 21)):
        scene.line_up(piece, x)
    lock(scene.battle, ours.unit, [first.unit, second.unit], rule="Test")
    resolves(scene.dice(leadership=[4, 5], fall_back=[6, 6]))
    assert [check.against for check in scene.events(events.Tested)] == [8]
    assert [first.has(ROUTED), second.has(ROUTED), FELL_BACK.on(first.unit)] == [True] * 3


def test_a_unit_without_a_leader_checks_on_its_majority(scene):
    melee(scene, squad(4), together(squad(2, LD=8), squad(LD=5)))
    resolves(scene.dice(leadership=STANDS))
    assert scene.events(events.Tested)[0].against == 7


@pytest.mark.rule("hh3.unit-type.walker", "hh3.unit-type.paragon")
@pytest.mark.parametrize("kind", ["Walker", "Paragon"])
def test_a_draw_needs_no_check_and_some_models_count_as_their_wounds(scene, kind):
    ours, theirs = melee(scene, squad(3), squad(kind=kind, W=3))
    resolves(scene)
    assert notes(scene, "Combat Resolution") == ["draws the combat, 0 to 0"]
    assert offered_to(scene, theirs) == offered_to(scene, ours) == ["Hold", "Fall Back"]


@pytest.mark.rule("hh3.core.combat-resolution")
def test_a_massacre_leaves_the_survivors_to_consolidate(scene):
    ours, theirs = melee(scene, squad(1, blade(ap=2)), bystander())
    fights(scene.dice(hit=[4], wound=[4]))
    resolves(scene.answer("Consolidate", lambda move: move.toward((0, 20))))
    assert (MASSACRED.on(theirs.unit), ours.has(LOCKED)) == (True, False)
    assert ours.positions[0].x == pytest.approx(16, abs=0.01)


@pytest.mark.rule("hh3.core.combat-aftermath")
def test_the_loser_chooses_first_and_both_stay_locked_by_holding(scene):
    ours, theirs = outnumbered(scene, STANDS)
    resolves(scene)
    assert [ask.unit for ask in scene.asked if ask.rule == AFTERMATH] == [theirs.id, ours.id]
    assert (offered_to(scene, theirs), offered_to(scene, ours)) == (
        ["Hold", "Disengage", "Fall Back"],
        ["Hold", "Fall Back"],
    )
    assert ours.has(LOCKED)
    assert theirs.has(LOCKED)


def test_a_pinned_loser_cannot_disengage(scene):
    _, theirs = outnumbered(scene, STANDS)
    scene.battle.give(theirs.unit, PINNED)
    resolves(scene)
    assert offered_to(scene, theirs) == ["Hold", "Fall Back"]


def test_automata_are_never_routed(scene):
    _, theirs = melee(scene, squad(2), squad(kind="Automata"))
    resolves(scene)
    assert offered_to(scene, theirs) == ["Hold", "Disengage"]


@pytest.mark.rule("hh3.core.combat-aftermath")
@pytest.mark.parametrize("movement", [7, 1])
def test_a_unit_that_disengages_gets_clear_unrouted_and_cannot_be_chased(scene, movement):
    ours, theirs = outnumbered(scene, STANDS, BOLT_PISTOL, M=movement)
    resolves(scene.answer(AFTERMATH, "Disengage"))
    assert scene.battle.distance(ours.unit, theirs.unit) >= 1.995
    assert [theirs.has(ROUTED), theirs.has(LOCKED), ours.has(LOCKED)] == [False] * 3
    assert offered_to(scene, ours) == ["Consolidate", "Hold", "Fall Back"]


def test_a_disengage_move_may_not_stop_near_the_enemy(scene):
    _, theirs = outnumbered(scene, STANDS)
    scene.answer(AFTERMATH, "Disengage").answer("Disengage", scene.steps(theirs, [[(22.5, 20)]]))
    with pytest.raises(IllegalAnswerError, match='within 2" of the enemy'):
        resolves(scene)


@pytest.mark.rule("hh3.core.combat-aftermath")
def test_a_unit_that_chooses_to_fall_back_is_routed(scene):
    _, theirs = outnumbered(scene, STANDS)
    resolves(scene.answer(AFTERMATH, "Fall Back").dice(fall_back=[2]))
    assert theirs.has(ROUTED)
    assert scene.events(events.Moved, rule="Fall Back")[0].allowance == 6


@pytest.mark.rule("hh3.core.combat-aftermath")
@pytest.mark.parametrize(("rolled", "is_caught"), [(3, True), (2, False)])
def test_a_pursuit_that_reaches_locks_both_again(scene, rolled, is_caught):
    ours, theirs = outnumbered(scene, BREAKS)
    resolves(scene.answer(AFTERMATH, "Pursue").dice(fall_back=[3], pursue=[rolled]))
    assert (ours.has(LOCKED), theirs.has(LOCKED), len(theirs)) == (is_caught, is_caught, 1)


@pytest.mark.rule("hh3.core.combat-aftermath")
def test_gun_down_is_a_volley_at_those_who_flee(scene):
    _, theirs = outnumbered(scene, BREAKS, BOLTER, BOLT_PISTOL, sav=None)
    resolves(scene.answer(AFTERMATH, "Gun Down").dice(fall_back=[1], hit=[4, 5], wound=[4]))
    assert (scene.events(events.WeaponUsed)[0].weapon, len(theirs)) == ("Bolt pistol", 0)


def test_a_consolidation_keeps_two_inches_from_the_enemy(scene):
    ours, theirs = outnumbered(scene, BREAKS)
    resolves(scene.dice(fall_back=[1]).answer("Consolidate", lambda move: move.toward((26, 20))))
    assert 1.995 <= scene.battle.distance(ours.unit, theirs.unit) < 3


def test_a_beaten_vehicle_makes_no_check_and_stays(scene):
    ours, _ = against_a_hull(scene, squad(2), vehicle())
    resolves(scene)
    assert not scene.events(events.Tested)
    assert (offered_to(scene, ours), ours.has(LOCKED)) == (["Hold", "Fall Back"], False)


def test_a_routed_unit_that_cannot_get_away_is_still_locked(scene):
    ours, theirs = outnumbered(scene, BREAKS, M=0)
    resolves(scene.answer(AFTERMATH, "Hold").dice(fall_back=[1]))
    assert [theirs.has(ROUTED), theirs.has(LOCKED), ours.has(LOCKED)] == [True] * 3


def test_the_odds_of_holding_are_those_of_a_round_without_the_charge(scene):
    ours, _ = melee(scene, squad(1, blade("Impact (A)", ap=2)), bystander())
    scene.battle.give(ours.unit, CHARGED)
    resolves(scene)
    hold = next(ask.options[0] for ask in scene.asked if (ask.rule, ask.unit) == (AFTERMATH, ours.id))
    assert hold.odds().destroyed == pytest.approx(1 / 4)
