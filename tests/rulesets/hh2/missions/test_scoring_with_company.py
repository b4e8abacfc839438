import pytest

from tests.rulesets.hh2.missions.companies import begin, enrol, hero, play, slay, transport
from tests.rulesets.hh2.missions.stage import end_battle, scores
from tests.rulesets.hh2.troops import squad, vehicle
from wartable.engine.events import NotApplied
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.deployment import deploy_armies
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.reactions.allotment import allotment
from wartable.rulesets.hh2.terms import Phase, Quantity


def embarked_warlord(scene):
    pieces = enrol(scene, [hero("Warlord", "Stoic Defender"), squad(2), transport()])
    play(scene, form_units, load_transports, deploy_armies)
    begin(scene)
    return pieces


def test_passengers_are_on_the_battlefield_at_the_end_and_a_joined_character_is_part_of_its_unit(scene):
    embarked_warlord(scene)

    end_battle(scene)

    assert (scores(scene, "Slay the Warlord"), scores(scene, "Last Man Standing")) == ([], [(0, 2)])


@pytest.mark.rule("hh2.warlord-trait.stoic-defender")
def test_an_embarked_warlord_still_gives_its_reaction(scene):
    embarked_warlord(scene)

    scene.enter(Phase.SHOOTING)

    assert allotment(scene.battle, 0) == 2


def test_a_warlord_slain_in_a_unit_is_a_lost_hq_choice(scene):
    warlord, *_ = enrol(scene, [hero("Warlord"), squad(2)])
    play(scene, form_units, deploy_armies)
    begin(scene, player=1)

    slay(scene, warlord.models)
    scene.next_turn()

    assert (scores(scene, "Slay the Warlord"), scores(scene, "Break Their Ranks")) == ([(1, 1)], [(1, 2)])


@pytest.mark.rule("hh2.army.warlord-traits")
def test_a_trait_does_nothing_on_a_model_that_is_not_the_warlord(scene):
    warlord, other, _ = enrol(scene, [hero("Warlord", "Ever-vigilant"), hero("Ever-vigilant")])

    bonuses = [scene.battle.value(piece.models[0], Quantity.RUN, 0) for piece in (warlord, other)]

    assert bonuses == [1, 0]
    assert [event.unit for event in scene.events(NotApplied, rule="Ever-vigilant")] == [other.id]


@pytest.mark.rule("hh2.objective.giant-killer")
@pytest.mark.parametrize("sub_type", ["Super-heavy", "Knight", "Titan", "Lumbering", "Fast"])
def test_the_first_enemy_giant_to_fall_is_worth_two_points(scene, sub_type):
    _, first, second, _ = enrol(scene, [squad(), *[vehicle(kind=f"Vehicle ({sub_type})")] * 2])
    begin(scene, 2)

    for giant in (first, second):
        slay(scene, giant.models)
        scene.next_turn()

    assert scores(scene, "Giant Killer") == ([] if sub_type == "Fast" else [(1, 2)])
