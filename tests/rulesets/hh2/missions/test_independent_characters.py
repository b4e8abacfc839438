import pytest

from tests.rulesets.hh2.missions.companies import CHARACTER, begin, enrol, hero, play, slay, transport
from tests.rulesets.hh2.troops import blade, squad, vehicle
from wartable.engine.events import Destroyed
from wartable.rulesets.hh2.missions.forming import form_units
from wartable.rulesets.hh2.terms import FALLING_BACK, LOCKED, PINNED, RAN, Act, Phase

pytestmark = pytest.mark.rule("hh2.special.independent-character")


def led_squad(scene, *others, **options):
    """A hero who has joined a squad of two, and stands at its north end."""
    leader, host, *rest = enrol(scene, [hero(), squad(2, **options), *others])
    play(scene, form_units)
    scene.line_up(host, 20)
    begin(scene)
    return leader, host, *rest


def test_a_character_is_offered_the_sturdiest_fighters_of_its_own_speed_first(scene):
    terminators = squad(5, blade(), name="Terminators", M=6, W=2, A=2, Sv="2+")
    fliers = squad(10, blade(), name="Fliers", M=14, W=2, A=2)
    leader, _, _, host, _ = enrol(scene, [hero(), squad(10, name="Tacticals"), fliers, terminators])

    play(scene, form_units)

    assert scene.offered(CHARACTER) == ["Join Terminators", "Join Tacticals", "Join Fliers", "Start alone"]
    assert (len(leader), len(host)) == (0, 6)


def test_a_squad_that_would_no_longer_fit_in_its_transport_is_not_the_suggestion(scene):
    enrol(scene, [hero(), squad(12, name="Riders"), transport(), squad(5, name="Walkers")], parents={2: 1})

    play(scene, form_units)

    assert scene.offered(CHARACTER)[:2] == ["Join Walkers", "Join Riders"]


@pytest.mark.parametrize("kind", ["Dreadnought", "Automata", "Cavalry", "Infantry (Monstrous)"])
@pytest.mark.parametrize("shares_it", [True, False])
def test_some_units_are_joined_only_by_their_own_kind(scene, kind, shares_it):
    _, host, _ = enrol(scene, [hero(kind=kind) if shares_it else hero(), squad(kind=kind)])

    play(scene, form_units)

    assert len(host) == 1 + shares_it


def test_neither_a_vehicle_nor_a_mere_character_joins_or_is_joined(scene):
    pieces = enrol(scene, [hero(), vehicle()], [squad(kind="Infantry (Character)"), squad()])

    play(scene, form_units)

    assert [len(piece) for piece in pieces] == [1, 1, 1, 1]


def test_characters_may_band_together(scene):
    first, second, _ = enrol(scene, [hero(), hero(name="Other")])

    play(scene.answer(CHARACTER, "Join Other"), form_units)

    assert (len(first), len(second)) == (0, 2)


@pytest.mark.parametrize(("gap", "joined"), [(2, True), (2.1, False)])
def test_a_character_joins_by_ending_its_movement_phase_in_coherency(scene, gap, joined):
    leader, host, _ = scene.muster([hero(), squad(2)], [squad()])
    scene.line_up(host, 20)
    scene.line_up(leader, 26 + gap)

    scene.move(leader, by=(-5, 0))
    scene.end_phase()

    assert len(host) == 2 + joined
    assert bool(scene.offered(CHARACTER)) is joined


@pytest.mark.parametrize(
    ("phase", "active", "status"),
    [(Phase.SHOOTING, 0, None), (Phase.MOVEMENT, 1, None), (Phase.MOVEMENT, 0, FALLING_BACK)],
)
def test_it_joins_in_no_other_phase_and_no_unit_that_is_falling_back(scene, phase, active, status):
    leader, host, _ = enrol(scene, [hero(), squad(2)])
    scene.line_up(host, 20)
    scene.line_up(leader, 22)
    begin(scene, player=active)
    if status:
        scene.battle.give(host.unit, status)

    scene.enter(phase)
    scene.end_phase()

    assert len(leader) == 1


def test_a_character_that_ran_to_join_a_unit_keeps_that_to_itself(scene):
    leader, host, _ = scene.muster([hero(), squad(2)], [squad()])
    scene.line_up(host, 20)
    scene.line_up(leader, 32)

    scene.move(leader, by=(-10, 0), run=True)
    scene.end_phase()

    assert [scene.battle.forbids(model, Act.SHOOT) for model in host.unit.models] == ["", "", RAN.name]


@pytest.mark.parametrize(("inches", "left"), [(6, True), (0.5, False)])
def test_a_character_leaves_only_by_moving_out_of_coherency(scene, inches, left):
    leader, host, _ = led_squad(scene)

    scene.answer("Running", "leaves the unit").move(host)
    scene.move(leader, by=(0, inches))
    scene.end_phase()

    assert (len(leader), len(host)) == ((1, 2) if left else (0, 3))


@pytest.mark.parametrize("status", [PINNED, LOCKED])
def test_it_cannot_leave_a_unit_that_is_pinned_or_locked(scene, status):
    _, host, _ = led_squad(scene)
    scene.battle.give(host.unit, status)

    scene.move(host)

    assert not any("leaves" in label for label in scene.offered("Running"))


def test_a_character_who_outlives_its_unit_is_a_unit_of_one_from_the_next_phase_and_still_pinned(scene):
    leader, host, _ = led_squad(scene)
    scene.enter(Phase.SHOOTING)
    scene.battle.give(host.unit, PINNED)

    slay(scene, host.models)
    assert len(leader) == 0
    scene.end_phase()

    assert (len(leader), leader.has(PINNED)) == (1, True)
    assert [event.unit for event in scene.events(Destroyed)] == [host.id]
