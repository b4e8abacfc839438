"""What the missions make of a battle in which the umpire has stepped in."""

from tests.rulesets.wh40k8.missions.staging import (
    deal,
    destroy,
    end_battle,
    end_turn,
    hero,
    join,
    scored,
    seekers,
    walk,
)
from tests.rulesets.wh40k8.troops import squad
from wartable.engine import umpire
from wartable.engine.interventions import Agreement, RemoveModel, RemoveModifier, RestoreModel
from wartable.rulesets.wh40k8.missions.relic import CARRYING
from wartable.rulesets.wh40k8.missions.warlord import TRAITS
from wartable.table.measure import Position

SPOT = Position(50, 20)


def agree(scene, *interventions):
    scene.battle.state.agreed += [Agreement(each, 0) for each in interventions]
    umpire.carry_out_agreements(scene.battle)


def skirmish(scene):
    sides = [(hero(), (20, 20)), (squad(), (20, 30))], [(hero(), (50, 20)), (squad(3), (50, 30))]
    pieces = join(scene, "cleanse-and-capture", *sides)
    scene.enter("shooting")
    return pieces


def test_a_unit_that_the_umpire_removes_is_destroyed_in_that_phase(scene):
    _, _, theirs, _ = skirmish(scene)
    deal(scene, 51)

    agree(scene, RemoveModel(theirs.models[0]))
    end_turn(scene)

    assert scored(scene, "Overwhelming Firepower") == [1, 0]


def test_a_unit_that_is_restored_was_never_destroyed(scene):
    _, ours, theirs, _ = skirmish(scene)
    deal(scene, 51)
    destroy(scene, theirs)

    agree(scene, RestoreModel(theirs.models[0], SPOT))
    destroy(scene, ours, phase="charge")
    end_turn(scene)

    assert (scored(scene, "Overwhelming Firepower"), scored(scene, "First Blood")) == ([0, 0], [0, 1])


def test_a_restored_warlord_keeps_his_trait_and_is_scored_only_once(scene):
    _, _, theirs, _ = skirmish(scene)
    warlord, trait = scene.battle.models[theirs.models[0]], next(iter(TRAITS))
    scene.battle.give(warlord, trait)
    destroy(scene, theirs)
    end_turn(scene)

    agree(scene, RestoreModel(warlord.id, SPOT))
    assert trait.on(warlord)
    destroy(scene, theirs)
    end_turn(scene)

    assert scored(scene, "Slay the Warlord") == [1, 0]


def test_the_umpires_casualties_count_towards_morale_unless_they_are_put_back(scene):
    *_, theirs = skirmish(scene)
    first, second, _ = theirs.models
    scene.dice(morale=[6])

    agree(scene, RemoveModel(first), RemoveModel(second), RestoreModel(first, Position(50, 31.5)))
    scene.play("morale")

    assert len(theirs) == 2


def test_the_umpire_can_have_the_relic_put_down(scene):
    ours, *_ = seekers(scene)
    walk(scene, ours, 35)

    agree(scene, RemoveModifier(ours.id, CARRYING.name))
    walk(scene, ours, 25)
    destroy(scene, ours)

    assert end_battle(scene).winners == (1,)
    assert scene.battle.state.markers[0].point == (35, 24)
