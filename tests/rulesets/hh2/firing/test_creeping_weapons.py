import pytest

from tests.rulesets.hh2.firing_range import ARROW, NORTH, flamer, may_target, unarmoured
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.answers import IllegalAnswerError, Pointed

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


def test_lingering_death_leaves_dangerous_ground_for_good(scene):
    assert dangerous_after_each_turn(scene, "Lingering Death") == [True] * 5


def test_a_graviton_blasts_ground_clears_when_the_next_game_turn_ends(scene):
    assert dangerous_after_each_turn(scene, "Graviton Pulse") == [True, True, True, False, False]
