import pytest

from tests.rulesets.hh2.firing_range import EAST, HIT, fired, wall
from tests.rulesets.hh2.manoeuvres import FAIL, PASS, leaderships, melee, needed, refused
from tests.rulesets.hh2.troops import BOLTER, gun, squad
from wartable.engine.answers import Pointed
from wartable.engine.events import Noted
from wartable.rulesets.hh2.profiles import Stat
from wartable.rulesets.hh2.psychic_terms import HOLDING_A_DOME
from wartable.rulesets.hh2.routines import own_actions, run_for_every_unit
from wartable.rulesets.hh2.shooting.phase import shoot_with_a_unit
from wartable.rulesets.hh2.terms import PINNED, Act, Phase, Timing

biomancy = pytest.mark.rule("hh2.psychic.biomancy")
divination = pytest.mark.rule("hh2.psychic.divination")
pyromancy = pytest.mark.rule("hh2.psychic.pyromancy")
telekinesis = pytest.mark.rule("hh2.psychic.telekinesis")
telepathy = pytest.mark.rule("hh2.psychic.telepathy")
thaumaturgy = pytest.mark.rule("hh2.psychic.thaumaturgy")

PLASMA = gun("Assault 1", s=7, ap=2, inches=48)
NO_CHECK, PASSED, FAILED = ("no check", {}), ("Take a", {"psychic": PASS}), ("Take a", {"psychic": FAIL, "perils": [1]})
COMBUSTION = "Pyromantic Combustion"


def psyker(discipline, *arms):
    rules = [f"Psychic Discipline: {discipline}"]
    return squad(1, *arms, kind="Infantry (Psyker)", W=3, Ld=9, rules=rules, name="Psyker")


def circle(scene, caster, friends=None, foes=None, *, friends_at=16, foes_at=35, terrain=()):
    """A Psyker at (20, 20), with friends and foes in lines to its east."""
    pieces = scene.muster([caster, friends or squad(name="Friends")], [foes or squad(name="Foes")], terrain=terrain)
    for piece, x in zip(pieces, (20, friends_at, foes_at), strict=True):
        scene.line_up(piece, x)
    return pieces


def cast(scene, option, power=None, check=None):
    """Play a Shooting phase in which the Psyker uses a power, and nobody shoots."""
    scene.enter(Phase.SHOOTING)
    if check:
        scene.answer(power, check[0]).dice(**check[1])
    scene.answer("Choose a Target", option).perform(shoot_with_a_unit())


def begin(scene, phase):
    scene.enter(phase)
    scene.run(run_for_every_unit(scene.battle, Timing.START_OF_PHASE))


def powers_of(scene, piece):
    return [option for option, _ in own_actions(scene.battle, piece.unit, Timing.INSTEAD_OF_SHOOTING)]


@biomancy
@pytest.mark.parametrize(("check", "body", "wounds"), [(NO_CHECK, [5, 4], 3), (PASSED, [5, 5], 3), (FAILED, [4, 4], 2)])
def test_biomancy_strengthens_a_unit_for_the_turn_instead_of_shooting(scene, check, body, wounds):
    caster, friends, _ = circle(scene, psyker("Biomancy", BOLTER))

    def strength_and_toughness():
        return [scene.battle.stat(friends.models[0], stat) for stat in (Stat.S, Stat.T)]

    cast(scene, "on Friends", "Biomantic Augmentation", check)
    assert (strength_and_toughness(), caster.wounds, fired(scene)) == (body, [wounds], [])
    scene.next_turn()

    assert strength_and_toughness() == [4, 4]


@pytest.mark.parametrize(("discipline", "reach"), [("Biomancy", 6), ("Divination", 12)])
@pytest.mark.parametrize(("beyond", "reached"), [(0, True), (0.1, False)])
def test_a_blessing_has_a_range(scene, discipline, reach, beyond, reached):
    caster, friends, _ = circle(scene, psyker(discipline), friends_at=21 + reach + beyond)

    assert (friends.id in [option.target for option in powers_of(scene, caster)]) == reached


@biomancy
def test_biomancy_is_worth_using_only_where_a_fight_is_near(scene):
    caster, *_ = circle(scene, psyker("Biomancy"), squad(10, name="Friends"), friends_at=24, foes_at=31)

    assert [option.forecast().gain > 0 for option in powers_of(scene, caster)] == [False, True]


@divination
@pytest.mark.parametrize(
    ("check", "hit", "picks"), [(NO_CHECK, 6, True), (NO_CHECK, 5, False), (PASSED, 5, True), (FAILED, 6, True)]
)
def test_divination_lets_a_unit_pick_its_victims(scene, check, hit, picks):
    foes = squad(4) + squad(kind="Infantry (Character)")
    _, friends, foes = circle(scene, psyker("Divination"), squad(1, PLASMA, name="Friends"), foes, friends_at=24)
    cast(scene.answer("The Shooting Sequence", "Psyker", "End"), "on Friends", "Divinatory Aegis", check)
    scene.asked.clear()

    scene.dice(hit=[hit], wound=[6]).shoot(friends, foes)

    assert [asked.player for asked in scene.asked if "next wound" in asked.prompt] == [0 if picks else 1]


@thaumaturgy
@pytest.mark.parametrize(
    ("dice", "wounds"), [({"psychic": PASS, "healing": [5, 4]}, [2, 1, 3]), ({"psychic": FAIL}, [1, 1, 3])]
)
def test_thaumaturgy_heals_each_wounded_model_on_a_five_and_risks_nothing(scene, dice, wounds):
    caster, friends, _ = circle(scene, psyker("Thaumaturgy"), squad(3, W=3, name="Friends"))
    for model in friends.models[:2]:
        scene.battle.wound(scene.battle.models[model], 2, rule="Test")

    cast(scene.dice(**dice), "on Friends")

    assert (friends.wounds, caster.wounds) == (wounds, [3])


@telepathy
@pytest.mark.parametrize(("check", "silenced", "wounds"), [(PASSED, True, 3), (FAILED, False, 2)])
def test_a_fugue_denies_reactions_for_one_phase_once_a_turn(scene, check, silenced, wounds):
    caster, _, foes = circle(scene, psyker("Telepathy"))

    begin(scene.answer("Telepathic Fugue", "Foes").dice(**check[1]), Phase.MOVEMENT)
    assert (bool(scene.battle.forbids(foes.unit, Act.REACT)), caster.wounds) == (silenced, [wounds])
    begin(scene, Phase.SHOOTING)

    assert (scene.battle.forbids(foes.unit, Act.REACT), len(scene.asked)) == ("", 1)


@telepathy
@pytest.mark.parametrize("where", [{"foes_at": 45.1}, {"terrain": (wall(30),)}])
def test_a_fugue_needs_range_and_sight(scene, where):
    circle(scene, psyker("Telepathy"), **where)

    begin(scene, Phase.SHOOTING)

    assert not scene.asked


@telepathy
@pytest.mark.parametrize(
    ("hits", "test", "against", "pinned"), [(3, [2, 2], [4], False), (3, [2, 3], [4], True), (0, [], [], False)]
)
def test_hallucinations_add_their_hits_to_a_pinning_test(scene, hits, test, against, pinned):
    caster, _, foes = circle(scene, psyker("Telepathy"), foes=squad(rules=["Stubborn"]))
    scene.answer("Select a Weapon", "Hallucinations")

    scene.dice(psychic=PASS, hit=[6] * hits + [1] * (6 - hits), leadership=test).shoot(caster, foes)

    assert (leaderships(scene)[1:], foes.has(PINNED), len(foes)) == (against, pinned, 1)


def raise_a_dome(scene, check=NO_CHECK, **where):
    pieces = circle(scene, psyker("Telekinesis", BOLTER), squad(W=9), squad(1, PLASMA, W=9), **where)
    scene.answer("Running", "Dome").answer("Telekine Dome", check[0]).dice(**check[1]).move(pieces[0])
    return pieces


def saves_of(scene, firer, target, expected):
    scene.next_turn()
    scene.dice(hit=[6], wound=[6], save=[1] * len(expected)).shoot(firer, target)
    return needed(scene, "save")


@telekinesis
@pytest.mark.parametrize(
    ("check", "where", "needs"),
    [
        (NO_CHECK, {"friends_at": 29}, [6]),
        (PASSED, {"friends_at": 24}, [4]),
        (FAILED, {"friends_at": 24}, []),
        (NO_CHECK, {"friends_at": 29.1}, []),
        (NO_CHECK, {"friends_at": 24, "foes_at": 29}, []),
    ],
)
def test_a_dome_shields_those_within_eight_inches_from_those_beyond(scene, check, where, needs):
    _, friends, foes = raise_a_dome(scene, check, **where)

    assert saves_of(scene, foes, friends, needs) == needs


@telekinesis
def test_a_dome_shields_enemies_too(scene):
    caster, friends, foes = circle(scene, psyker("Telekinesis"), squad(1, PLASMA), friends_at=40, foes_at=26)
    scene.answer("Running", "Dome").dice(psychic=PASS).move(caster)

    scene.dice(hit=[6], wound=[6], save=[4]).shoot(friends, foes)

    assert len(foes) == 1


@telekinesis
@pytest.mark.parametrize("deed", ["moves", "shoots", "charges"])
def test_a_dome_falls_when_its_psyker_acts(scene, deed):
    caster, _, foes = raise_a_dome(scene, friends_at=16, foes_at=31)
    scene.next_turn()
    scene.next_turn()
    holder = scene.battle.models[caster.models[0]]
    assert HOLDING_A_DOME.on(holder)

    if deed == "moves":
        scene.move(caster, by=(0, 1))
    elif deed == "shoots":
        scene.answer("Select a Weapon", "Bolter").dice(hit=[1, 1]).shoot(caster, foes)
    else:
        scene.dice(charge=[6, 6]).charge(caster, foes)
    scene.end_phase()

    assert not HOLDING_A_DOME.on(holder)


@telekinesis
def test_a_dome_may_be_strengthened_in_a_later_turn(scene):
    _, friends, foes = raise_a_dome(scene, friends_at=24)
    scene.next_turn()
    scene.next_turn()

    begin(scene.dice(psychic=PASS), Phase.MOVEMENT)

    assert saves_of(scene, foes, friends, [4]) == [4]


def light_a_fire(scene, at=(30, 20), **where):
    pieces = circle(scene, psyker("Pyromancy"), foes=squad(W=9, Sv="4+"), **where)
    scene.answer(COMBUSTION, NO_CHECK[0], Pointed(at))
    cast(scene, COMBUSTION)
    return pieces


@pyromancy
def test_a_marker_of_flame_scatters_and_burns_whoever_is_under_it(scene):
    *_, foes = light_a_fire(scene.dice(scatter=[1], direction=[EAST], distance=[4], wound=[2]))

    assert (foes.wounds, needed(scene, "wound")) == ([8], [2])


@pyromancy
@pytest.mark.parametrize(("at", "terrain"), [((36.1, 20), ()), ((32, 20), (wall(28),))])
def test_a_marker_of_flame_must_be_wholly_in_range_and_in_sight(scene, at, terrain):
    with refused(COMBUSTION):
        light_a_fire(scene, at, terrain=terrain)


@pyromancy
@pytest.mark.parametrize(
    ("dice", "markers"), [({"psychic": PASS, "scatter": [HIT] * 3, "wound": [2] * 3}, 3), (FAILED[1], 0)]
)
def test_a_check_brings_three_markers_or_none(scene, dice, markers):
    *_, foes = circle(scene, psyker("Pyromancy"), foes=squad(W=9, Sv="4+"))

    cast(scene.dice(**dice), COMBUSTION)

    assert (len(scene.battle.ground.difficult), foes.wounds) == (markers, [9 - markers])


@pyromancy
def test_the_flames_burn_those_who_enter_until_the_psykers_next_shooting_phase(scene):
    *_, foes = light_a_fire(scene.dice(scatter=[HIT]))
    scene.next_turn()
    scene.dice(wound=[2]).move(foes, by=(-4, 0))
    begin(scene, Phase.SHOOTING)
    assert (foes.wounds, len(scene.battle.ground.difficult)) == ([8], 1)

    scene.next_turn()
    begin(scene, Phase.SHOOTING)

    assert not scene.battle.ground.difficult


@pyromancy
def test_desolation_burns_those_about_the_psyker_without_deciding_the_combat(scene):
    _, foes = melee(scene, psyker("Pyromancy"), squad(A=0, W=3))

    scene.dice(psychic=PASS, wound=[2], hit=[1]).fight()

    assert foes.wounds == [2]
    assert any("draws the combat" in noted.text for noted in scene.events(Noted))
