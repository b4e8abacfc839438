import pytest

from tests.rulesets.hh2.firing_range import ARROW, NORTH, flamer, may_target, unarmoured
from tests.rulesets.hh2.motor_pool import drive
from tests.rulesets.hh2.troops import gun, squad, vehicle
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.events import Rolled

torrent = pytest.mark.rule("hh2.special.torrent")
crawling = pytest.mark.rule("hh2.special.crawling-fire")


@torrent
@pytest.mark.parametrize(
    ("kind", "inches", "allowed"), [("", 10, False), (", Torrent (6)", 13, True), (", Torrent (6)", 15, False)]
)
def test_a_torrent_reaches_further_by_its_number(scene, kind, inches, allowed):
    firer, target = scene.face_off(squad(1, flamer(f"Assault 1{kind}")), unarmoured(), inches=inches)

    assert may_target(scene, firer, target) == allowed


@torrent
def test_a_torrent_can_be_laid_along_a_rank(scene):
    firer, target = scene.face_off(squad(1, flamer('Assault 1, Torrent (18")')), unarmoured(5), inches=15)
    scene.dice(wound=[6] * 5)

    scene.shoot(firer, target)

    assert not len(target)


def near_miss(scene, rules):
    firer, target = scene.face_off(squad(1, gun(f"Heavy 1, {rules}")), unarmoured(), inches=19)
    scene.dice(scatter=[ARROW], direction=[NORTH], distance=[3, 4])
    return firer, target


@crawling
@pytest.mark.parametrize(("rules", "wound"), [("Blast", []), ("Blast, Crawling Fire", [6])])
def test_crawling_fire_shifts_a_near_miss_onto_its_target(scene, rules, wound):
    firer, target = near_miss(scene, rules)

    scene.dice(wound=wound).shoot(firer, target)

    assert len(target) == 1 - len(wound)


@crawling
@pytest.mark.parametrize("point", [(40, 20.5), (40, 24)])
def test_it_crawls_two_inches_at_most_and_only_to_cover_more(scene, point):
    firer, target = near_miss(scene, "Blast, Crawling Fire")

    with pytest.raises(IllegalAnswerError, match="cover more"):
        scene.answer("Crawling Fire", Pointed(point)).shoot(firer, target)


def dangerous_after_each_turn(scene, rule):
    firer, target = scene.face_off(squad(1, gun(f"Heavy 1, Blast, {rule}")), unarmoured(), inches=19)
    scene.dice(scatter=[ARROW], direction=[NORTH], distance=[6, 6]).shoot(firer, target)
    dangerous = []
    for _ in range(5):
        scene.next_turn()
        dangerous.append(bool(scene.battle.ground.dangerous))
    return dangerous


@pytest.mark.rule("hh2.special.lingering-death")
def test_lingering_death_leaves_dangerous_ground_for_good(scene):
    assert dangerous_after_each_turn(scene, "Lingering Death") == [True] * 5


def test_a_graviton_blasts_ground_clears_when_the_next_game_turn_ends(scene):
    assert dangerous_after_each_turn(scene, "Graviton Pulse") == [True, True, True, False, False]


@pytest.mark.rule("hh2.special.lingering-death")
@pytest.mark.parametrize(
    ("rule", "in_a_tank", "tests"),
    [("Lingering Death", True, 0), ("Lingering Death", False, 1), ("Graviton Pulse", True, 1)],
)
def test_lingering_death_endangers_only_what_has_a_toughness(scene, rule, in_a_tank, tests):
    gunner = squad(1, gun(f"Heavy 1, Blast, {rule}"))
    firer, target, mover = scene.muster([gunner], [unarmoured(), vehicle() if in_a_tank else squad()])
    for piece, point in ((firer, (20, 20)), (target, (40, 20)), (mover, (45, 28))):
        scene.place(piece, point)
    scene.dice(scatter=[ARROW], direction=[NORTH], distance=[6, 6]).shoot(firer, target)
    scene.next_turn()

    scene.dice(dangerous=[2] * tests)
    drive(scene, mover, "Combat", (41, 28)) if in_a_tank else scene.move(mover, by=(-4, 0))

    assert len(scene.events(Rolled, purpose="dangerous")) == tests
