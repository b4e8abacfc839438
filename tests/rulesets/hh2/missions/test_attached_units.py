import pytest

from tests.rulesets.hh2.missions.companies import CHARACTER, begin, enrol, hero, play, slay, transport
from tests.rulesets.hh2.missions.stage import scores
from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.engine.answers import Arranged, IllegalAnswerError
from wartable.engine.events import NotApplied, Reacted
from wartable.rulesets.hh2.missions.boarding import load_transports
from wartable.rulesets.hh2.missions.deployment import deploy_armies
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.terms import Act, Phase
from wartable.table.marching import Step
from wartable.table.measure import Position

SPECIALISTS = [
    pytest.param("Apothecarion Detachment", marks=pytest.mark.rule("hh2.special.apothecarion-detachment")),
    pytest.param("Techmarine Covenant", marks=pytest.mark.rule("hh2.special.techmarine-covenant")),
]


def specialist(*rules, **profile):
    return squad(1, rules=rules, role="Elites", name="Specialist", **profile)


@pytest.mark.rule("hh2.special.retinue")
def test_a_leader_starts_with_its_retinue_and_cannot_leave_it(scene):
    _, retinue, _, _ = enrol(scene, [hero(), squad(2, rules=["Retinue"]), squad(9, W=3)], parents={1: 0})
    play(scene, form_units)
    scene.line_up(retinue, 20)
    begin(scene)

    scene.move(retinue)

    assert (len(retinue), scene.offered(CHARACTER)) == (3, [])
    assert not any("leaves" in label for label in scene.offered("Running"))


@pytest.mark.rule("hh2.special.retinue")
@pytest.mark.parametrize(("leader_too", "scored"), [(False, []), (True, [(1, 2)])])
def test_a_retinue_and_its_leader_are_one_unit_for_break_their_ranks(scene, leader_too, scored):
    leader, retinue, _ = enrol(scene, [hero(), squad(2, role="Retinue")], parents={1: 0})
    play(scene, form_units, deploy_armies)
    begin(scene, player=1)
    scene.enter(Phase.SHOOTING)

    slay(scene, retinue.models + leader.models * leader_too)
    scene.next_turn()

    assert scores(scene, "Break Their Ranks") == scored


@pytest.mark.parametrize("rule", SPECIALISTS)
def test_a_specialist_must_serve_a_squad_of_its_legion_on_foot_that_has_no_other(scene, rule):
    legion = "Legiones Astartes (Iron Hands)"
    unfit = [
        squad(2, rules=[legion, "Tartaros Terminator Armour"]),
        squad(2, rules=[legion, "Bitter Duty"]),
        squad(2, rules=[legion], kind="Cavalry"),
        squad(2, rules=[legion], kind="Infantry (Unique)"),
        squad(2, rules=["Legiones Astartes (Salamanders)"]),
    ]
    first, second, host, *_ = enrol(scene, [*[specialist(rule, legion)] * 2, squad(2, rules=[legion]), *unfit])

    play(scene, form_units)

    assert (len(first), len(second), len(host)) == (0, 1, 3)
    assert [event.unit for event in scene.events(NotApplied, rule=rule)] == [second.id]


@pytest.mark.parametrize("rule", SPECIALISTS)
def test_a_mounted_specialist_serves_a_squad_that_rides_the_same(scene, rule):
    bike, jetbike = "Legion Spatha Combat Bike", "Legion Scimitar Jetbike"
    squads = [squad(3), squad(3, kind="Cavalry", rules=[jetbike]), squad(2, kind="Cavalry", rules=[bike])]
    pieces = enrol(scene, [specialist(rule, bike, kind="Cavalry"), *squads])

    play(scene, form_units)

    assert [len(piece) for piece in pieces[:4]] == [0, 3, 3, 3]


@pytest.mark.parametrize("rule", SPECIALISTS)
def test_a_specialist_gains_its_squads_sub_types_and_rules_and_not_its_wargear(scene, rule):
    host = squad(2, kind="Infantry (Line)", rules=["Stubborn", "Frag Grenades"])
    medic, _, _ = enrol(scene, [specialist(rule), host])

    play(scene, form_units)

    assert list(scene.battle.models[medic.models[0]].statuses) == ["Line Sub-type", "Stubborn"]
    assert scene.battle.allows(medic.models[0], Act.SCORE)


@pytest.mark.parametrize("rule", SPECIALISTS)
def test_a_specialist_is_worth_no_victory_points(scene, rule):
    medic, _, _ = enrol(scene, [specialist(rule), squad(2, Ld=10)])
    play(scene, form_units, deploy_armies)
    begin(scene, player=1)

    slay(scene, medic.models)
    scene.next_turn()

    assert scores(scene, "Break Their Ranks") == []


def test_a_medicae_serves_any_infantry(scene):
    _, host, _ = enrol(scene, [specialist("Medicae Support"), squad(2, rules=["Tartaros Terminator Armour"])])

    play(scene, form_units)

    assert len(host) == 3


@pytest.mark.rule("hh2.special.bitter-duty")
@pytest.mark.parametrize(("rules", "size"), [((), 2), (("Bitter Duty",), 3)])
def test_a_unit_with_bitter_duty_is_joined_only_by_a_model_that_has_it(scene, rules, size):
    _, host, _ = enrol(scene, [hero(*rules), squad(2, rules=["Bitter Duty"])])

    play(scene, form_units)

    assert len(host) == size


@pytest.mark.rule("hh2.special.dreadnought-talon")
@pytest.mark.parametrize("gap", [2, 2.1])
def test_a_talon_deploys_in_coherency_and_is_then_separate_units(scene, gap):
    dreadnought = squad(kind="Dreadnought", rules=["Dreadnought Talon"])
    first, second, _ = enrol(scene, [dreadnought] * 2, slot=(0, 1))
    scene.answer("Deployment", Arranged((Step(0, (Position(5, 5),)), Step(1, (Position(5, 6 + gap),)))))

    if gap > 2:
        with pytest.raises(IllegalAnswerError, match="coherency"):
            play(scene, form_units, deploy_armies)
    else:
        play(scene, form_units, deploy_armies)
        assert scene.battle.units_of(0) == [first.unit, second.unit]


@pytest.mark.parametrize(("gap", "rules", "reactions"), [(3, ["Tercio"], 2), (3.1, ["Tercio"], 1), (3, [], 1)])
def test_a_tercio_in_formation_returns_fire_together_for_one_reaction(scene, gap, rules, reactions):
    first, second, enemy = enrol(scene, [squad(1, BOLTER, rules=rules)] * 2, [squad(1, BOLTER)], slot=(0, 1))
    for piece, at in ((first, (20, 20)), (second, (20, 21 + gap)), (enemy, (40, 20))):
        scene.place(piece, at)
    begin(scene, player=1)

    scene.dice(hit=[1] * (1 + reactions)).shoot(enemy, first, reaction="Return Fire")

    assert len(scene.events(Reacted)) == reactions


def test_a_dedicated_transport_starts_with_its_own_unit_and_its_character_or_empty(scene):
    _, owner, _, rhino, _ = enrol(scene, [hero(), squad(5, name="Owner"), squad(2), transport()], parents={3: 1})

    play(scene, form_units, load_transports, deploy_armies)

    assert scene.offered("Embarking") == ["Embark Owner", "Start empty"]
    assert (len(owner), owner.unit.inside, scene.battle.on_table(owner.unit)) == (6, rhino.models[0], False)


def test_any_unit_that_fits_may_start_in_another_transport_and_heavy_weapons_are_not_suggested(scene):
    guns = squad(5, gun("Heavy 1"), name="Guns")
    enrol(scene, [guns, squad(13, name="Horde"), squad(2, name="Pair"), transport()])

    play(scene, load_transports)

    assert scene.offered("Embarking") == ["Embark Pair", "Start empty", "Embark Guns"]


@pytest.mark.parametrize("rule", SPECIALISTS)
def test_a_squad_with_a_specialist_keeps_the_rules_that_every_model_must_have(scene, rule):
    _, host, _ = enrol(scene, [specialist(rule), squad(2, kind="Infantry (Skirmish)")])

    play(scene, form_units)

    assert scene.battle.coherency(host.unit).horizontal == 3
