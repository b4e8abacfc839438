import pytest

from tests.rulesets.hh2.firing_range import flamer, unarmoured
from tests.rulesets.hh2.troops import gun, squad
from wartable.engine.answers import IllegalAnswerError, Pointed
from wartable.engine.events import AreaCovered

RULE = "Template Weapons"
TORRENT = gun('Assault 1, Torrent (12")', inches="Template")


def between_two(scene, *friends):
    """A flamer that can cover a model to the north-east or one to the south-east, and not both."""
    firer, target = scene.muster([sum((squad() for _ in friends), squad(1, flamer()))], [unarmoured(2)])
    scene.place(firer, (20, 20), *friends)
    scene.place(target, (24, 24), (24, 16))
    return firer, target


def far_column(scene):
    firer, target = scene.muster([squad(1, TORRENT)], [unarmoured(2)])
    scene.place(firer, (20, 20))
    scene.place(target, (30, 20), (33, 20))
    return firer, target


@pytest.mark.rule("hh2.weapon-type.template")
@pytest.mark.parametrize(("aimed_at", "hit"), [((24, 24), 0), ((22, 18), 1)])
def test_a_player_chooses_between_placings_that_cover_as_many(scene, aimed_at, hit):
    firer, target = between_two(scene)
    scene.answer(RULE, Pointed(aimed_at)).dice(wound=[1])

    scene.shoot(firer, target)

    assert scene.events(AreaCovered)[0].models == (target.models[hit],)


@pytest.mark.rule("hh2.weapon-type.template")
@pytest.mark.parametrize(
    ("friends", "aimed_at", "reason"),
    [((), (28, 20), "can cover 1 of the target's models, and would cover 0"), ([(21.2, 18.8)], (24, 16), "friendly")],
)
def test_a_template_must_cover_all_that_it_can_and_no_friend(scene, friends, aimed_at, reason):
    firer, target = between_two(scene, *friends)
    scene.answer(RULE, Pointed(aimed_at))

    with pytest.raises(IllegalAnswerError, match=reason):
        scene.shoot(firer, target)


def test_the_outline_that_a_player_is_shown_is_the_one_that_is_laid(scene):
    firer, target = between_two(scene)
    scene.answer(RULE, Pointed((24, 16))).dice(wound=[1])

    scene.shoot(firer, target)

    [asked] = [decision for decision in scene.asked if decision.rule == RULE]
    laid = scene.events(AreaCovered)[0].outline
    assert [pytest.approx(corner, abs=0.001) for corner in asked.covers((24, 16))] == list(laid)


@pytest.mark.rule("hh2.special.torrent")
def test_a_torrents_narrow_end_is_placed_and_then_it_is_aimed(scene):
    firer, target = far_column(scene)
    scene.answer(RULE, Pointed((27, 20)), Pointed((40, 20))).dice(wound=[4, 4])

    scene.shoot(firer, target)

    assert min(x for x, _ in scene.events(AreaCovered)[0].outline) == pytest.approx(27, abs=0.3)
    assert len(target) == 0


@pytest.mark.rule("hh2.special.torrent")
@pytest.mark.parametrize(
    ("points", "reason"),
    [([(33, 20)], 'within 12" of the firer'), ([(27, 20), (21, 20)], "wide end may not be nearer")],
)
def test_a_torrent_starts_within_its_reach_and_points_away(scene, points, reason):
    firer, target = far_column(scene)
    scene.answer(RULE, *map(Pointed, points))

    with pytest.raises(IllegalAnswerError, match=reason):
        scene.shoot(firer, target)
