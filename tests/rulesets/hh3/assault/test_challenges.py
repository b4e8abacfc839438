import pytest

from tests.rulesets.hh3.assault.melees import blows, bystander, challenges, fights, hero, melee, notes, resolves
from tests.rulesets.hh3.troops import blade, squad, together
from wartable.engine import events
from wartable.rulesets.heresy.terms import LOCKED
from wartable.rulesets.hh3.assault.combats import combats
from wartable.rulesets.hh3.assault.duellists import duellists
from wartable.rulesets.hh3.assault.terms import DUELLING, GLORY
from wartable.rulesets.hh3.profiles import Stat
from wartable.rulesets.hh3.terms import PINNED, ROUTED, STUNNED

DECLARE, ACCEPT, FACE_OFF = "Declare Challenge", "Accept Challenge", "Face-Off"
NONE = "No Gambit"
SWORD = blade(ap=2)


def duel(scene, *gambits, rounds=1, **dice):
    """The active player challenges. The Gambits are in the order in which they are chosen."""
    scene.answer(DECLARE, "Challenge with").answer(FACE_OFF, *gambits, *[NONE] * (2 * rounds - len(gambits)))
    challenges(scene.answer("Strike", *["another"] * (rounds - 1)).dice(**dice))


def focus(scene):
    return [event.total for event in scene.events(events.Rolled, purpose="focus")]


def needs(scene, purpose):
    return [event.need for event in scene.events(events.Rolled, purpose=purpose)]


@pytest.mark.rule("hh3.unit-type.champion", "hh3.core.challenges")
@pytest.mark.parametrize(
    ("kind", "is_eligible"), [("Infantry (Champion)", True), ("Paragon", True), ("Infantry (Sergeant)", False)]
)
def test_both_sides_need_a_model_that_can_fight_a_challenge(scene, kind, is_eligible):
    melee(scene, hero(), hero(kind=kind))
    challenges(scene)
    assert bool(scene.offered(DECLARE)) is is_eligible


def test_a_routed_model_fights_no_challenge(scene):
    _, theirs = melee(scene, hero(), hero())
    scene.battle.give(theirs.unit, ROUTED)
    challenges(scene)
    assert not scene.asked


@pytest.mark.rule("hh3.core.challenges")
def test_refusal_halves_one_model_and_slows_its_unit(scene):
    _, theirs = melee(scene, hero(A=0), together(hero(WS=5, LD=9, A=0), squad(I=6)))
    challenges(scene.answer(DECLARE, "Challenge with").answer(ACCEPT, "Refuse"))
    fights(scene.dice(hit=[1]))
    values = [[scene.battle.stat(model, stat) for stat in (Stat.WS, Stat.LD)] for model in theirs.models]
    assert values == [[2, 4], [4, 7]]
    assert scene.events(events.WeaponUsed)[0].rule == "Initiative Step 1"
    scene.end_phase()
    assert scene.battle.stat(theirs.models[0], Stat.WS) == 5


@pytest.mark.rule("hh3.core.challenges")
@pytest.mark.parametrize(("kind", "points"), [("Infantry (Champion)", 2), ("Infantry (Command)", 3), ("Paragon", 3)])
def test_the_advantage_strikes_first_with_an_extra_attack_and_a_kill_earns_its_wounds(scene, kind, points):
    ours, theirs = melee(scene, hero(SWORD), hero(kind=kind, W=2))
    duel(scene, focus=[3, 3, 4, 3], hit=[4, 4], wound=[4, 4])
    assert (blows(scene), len(theirs), GLORY.of(ours.unit)) == ([(ours.id, 2)], 0, points)


@pytest.mark.parametrize(("wounds", "points"), [([4, 4, 4], (2, None)), ([4, 1, 4], (None, None))])
def test_with_both_alive_the_one_that_dealt_more_earns_that_many(scene, wounds, points):
    ours, theirs = melee(scene, hero(SWORD), hero(SWORD))
    duel(scene, focus=[6, 1], hit=[4, 4, 4], wound=wounds)
    assert (GLORY.of(ours.unit), GLORY.of(theirs.unit)) == points


@pytest.mark.rule("hh3.special.duellists-edge")
def test_focus_adds_combat_initiative_and_every_modifier(scene):
    nimble = hero(blade("Duellist's Edge (2)", im=1), kind="Infantry (Command, Light)")
    _, theirs = melee(scene, nimble, hero(kind="Infantry (Command, Heavy)"))
    scene.battle.wound(scene.battle.models[theirs.models[0]], 2, rule="Test")
    duel(scene, focus=[1, 1], hit=[1, 1, 1])
    assert focus(scene) == [1 + 5 + 2 + 1, 1 + 4 - 1 - 2]


@pytest.mark.rule("hh3.core.challenges")
@pytest.mark.parametrize(
    ("friends", "enemies", "status", "support"),
    [
        (squad(6), 6, None, 1),
        (squad(4), 4, None, 0),
        (squad(6), 6, PINNED, 0),
        (squad(6, kind="Automata"), 6, None, 0),
        (squad(kind="Walker"), 1, None, 1),
        (squad(6), 0, PINNED, 4),
    ],
)
def test_outside_support(scene, friends, enemies, status, support):
    ours, theirs = melee(scene, together(hero(), friends), together(hero(), squad(enemies)))
    if status:
        scene.battle.give(ours.unit, status)
    own, _ = duellists(scene.battle, (ours.models[0], theirs.models[0]), combats(scene.battle)[0])
    assert own.support == support


@pytest.mark.rule("hh3.core.challenges")
def test_duellists_are_out_of_the_fight_and_return_for_the_result(scene):
    ours, theirs = melee(scene, together(hero(), squad(1, SWORD, A=2)), together(hero(), bystander()))
    duel(scene, focus=[6, 1], hit=[1, 1, 1])
    fights(scene.dice(hit=[4, 4], wound=[4, 4]))
    assert (blows(scene)[2:], theirs.wounds) == ([(ours.id, 2)], [3, 0])
    resolves(scene.dice(leadership=[1, 1]))
    assert not scene.events(events.Noted, rule="Massacre")
    assert (ours.has(LOCKED), DUELLING.on(scene.battle.models[theirs.models[0]])) == (True, False)


def test_the_rest_pile_in_if_only_the_duellists_were_touching(scene):
    ours, theirs = melee(scene, together(hero(), squad()), together(hero(), squad()))
    scene.place(theirs, (21, 20), (23, 21.5))
    duel(scene, focus=[6, 1], hit=[1, 1, 1])
    assert scene.battle.gap(ours.models[1:], theirs.models[1:]) < 0.01


def test_a_duellist_whose_comrades_have_left_it_behind_is_put_back_among_them(scene):
    ours, theirs = melee(scene, together(hero(), bystander()), together(hero(), bystander()))
    duel(scene, focus=[6, 1], hit=[1, 1, 1])
    scene.place(ours, (20, 20), (20, 27))
    scene.place(theirs, (21, 20), (21, 27))
    resolves(scene)
    assert all(scene.battle.gap(piece.models[:1], piece.models[1:]) <= 2.01 for piece in (ours, theirs))


@pytest.mark.rule("hh3.reaction.heroic-intervention")
def test_a_pass_lets_the_reactive_player_challenge(scene):
    ours, theirs = melee(scene, hero(), hero())
    challenges(scene.answer("Reactions", "Heroic Intervention").answer(ACCEPT, "Refuse"))
    assert scene.events(events.Reacted)[0].unit == theirs.id
    assert scene.battle.stat(ours.models[0], Stat.WS) == 2


@pytest.mark.rule("hh3.reaction.heroic-intervention")
def test_a_stunned_unit_does_not_intervene(scene):
    _, theirs = melee(scene, hero(), hero())
    scene.battle.give(theirs.unit, STUNNED)
    challenges(scene)
    assert scene.offered(DECLARE)
    assert not scene.offered("Reactions")


@pytest.mark.rule("hh3.gambit.seize-the-initiative")
def test_seize_the_initiative_keeps_the_higher_die_and_cannot_be_copied(scene):
    melee(scene, hero(), hero())
    duel(scene, "Seize", focus=[1, 5, 2], hit=[1, 1, 1])
    assert focus(scene) == [9, 6]
    assert not any(label.startswith(("Seize", "Feint")) for label in scene.offered(FACE_OFF))


@pytest.mark.rule("hh3.gambit.flurry-of-blows")
def test_flurry_of_blows_adds_attacks_that_all_do_one_damage(scene):
    ours, theirs = melee(scene, hero(blade(ap=2, d=3)), hero(A=0))
    duel(scene, "Flurry", focus=[6, 1], attacks=[3], hit=[4, 4, 1, 1], wound=[4, 4])
    assert (blows(scene), theirs.wounds) == ([(ours.id, 4)], [1])


@pytest.mark.rule("hh3.gambit.test-the-foe")
def test_test_the_foe_has_the_next_advantage_without_a_roll(scene):
    ours, theirs = melee(scene, hero(), hero())
    duel(scene, "Test the Foe", rounds=2, focus=[1, 6], hit=[1] * 6)
    assert blows(scene) == [(theirs.id, 2), (ours.id, 1), (ours.id, 2), (theirs.id, 1)]
    assert [asked.player for asked in scene.asked if asked.rule == FACE_OFF] == [0, 1, 0, 1]


@pytest.mark.rule("hh3.gambit.guard-up")
def test_guard_up_trades_attacks_for_skill_and_focus(scene):
    ours, theirs = melee(scene, hero(A=3), hero(A=2))
    duel(scene, "Guard Up", rounds=2, focus=[6, 1, 1, 1], hit=[1, 4, 4, *[1] * 6])
    assert blows(scene)[:2] == [(ours.id, 1), (theirs.id, 2)]
    assert needs(scene, "hit") == [3, 5, 4, 4]
    assert focus(scene)[2:] == [7, 5]


@pytest.mark.rule("hh3.gambit.taunt-and-bait")
def test_taunt_and_bait_stoops_to_the_enemy_for_a_further_point(scene):
    ours, theirs = melee(scene, hero(SWORD, WS=6, A=2), hero(A=2))
    duel(scene, "Taunt", focus=[1, 6], hit=[1, 1, 1, 4], wound=[4])
    assert (blows(scene), needs(scene, "hit")) == ([(theirs.id, 3), (ours.id, 1)], [4, 4])
    assert GLORY.of(ours.unit) == 2


@pytest.mark.rule("hh3.gambit.grandstand")
def test_grandstand_turns_outside_support_into_attacks(scene):
    ours, _ = melee(scene, together(hero(), squad()), hero(A=0))
    duel(scene, "Grandstand", focus=[6, 1, 2], hit=[1, 1, 1])
    assert (focus(scene), blows(scene)) == ([5, 6], [(ours.id, 3)])


@pytest.mark.rule("hh3.gambit.feint-and-riposte")
def test_feint_and_riposte_denies_one_gambit(scene):
    melee(scene, hero(), hero())
    duel(scene.answer("Feint and Riposte", "Withdraw"), "Feint", focus=[6, 1], hit=[1, 1, 1])
    assert len(scene.offered(FACE_OFF)) == 8
    assert not any("Withdraw" in label for label in scene.offered(FACE_OFF))


@pytest.mark.rule("hh3.gambit.withdraw")
def test_withdraw_strikes_once_and_ends_it_with_no_winner(scene):
    ours, theirs = melee(scene, hero(A=3), hero(SWORD))
    duel(scene, "Withdraw", focus=[1, 6], hit=[4, 4, 1], wound=[4, 4])
    assert (blows(scene)[1], GLORY.of(theirs.unit)) == ((ours.id, 1), None)
    assert "no winner" in notes(scene, "Withdraw")[0]


@pytest.mark.rule("hh3.gambit.finishing-blow")
def test_finishing_blow_keeps_the_lower_die_for_strength_and_damage(scene):
    _, theirs = melee(scene, hero(SWORD), hero(A=0))
    duel(scene, "Finishing", focus=[6, 1, 2], hit=[4], wound=[3])
    assert (focus(scene), theirs.wounds) == ([5, 6], [1])


@pytest.mark.parametrize(
    ("own", "rival", "best"),
    [
        (hero(SWORD, I=10), hero(A=0, W=1), "Flurry"),
        (hero(blade(ap=2, d=2), I=10, A=4), hero(A=0, T=5), "Finishing"),
        (hero(blade(ap=2, d=3), A=6), hero(blade(ap=2, d=3), A=6), "Seize"),
    ],
)
def test_the_gambit_with_the_best_forecast_suits_the_duel(scene, own, rival, best):
    labels = []

    def refuse_to_go_on(pick):
        labels.append(max(pick.options, key=lambda option: option.forecast().gain).label)
        raise InterruptedError

    melee(scene, own, rival)
    with pytest.raises(InterruptedError):
        challenges(scene.answer(DECLARE, "Challenge with").answer(FACE_OFF, refuse_to_go_on))
    assert labels[0].startswith(best)
