import pytest

from tests.rulesets.hh2.manoeuvres import needed
from tests.rulesets.hh2.troops import gun, squad

RIFLE = gun("Assault 1")


@pytest.mark.parametrize(
    ("ours", "theirs", "dice", "left"),
    [
        (["Re-roll hits"], [], {"hit": [2, 6], "wound": [6], "save": [1]}, 0),
        (["Re-roll wounds (1)"], [], {"hit": [6], "wound": [1, 6], "save": [1]}, 0),
        ([], ["Re-roll saves"], {"hit": [6], "wound": [6], "save": [2, 6]}, 1),
    ],
)
def test_a_plain_re_roll_picks_up_a_failure(scene, ours, theirs, dice, left):
    firer, target = scene.face_off(squad(1, RIFLE, rules=ours), squad(rules=theirs), inches=10)

    scene.dice(**dice).shoot(firer, target)

    assert len(target) == left


def test_snap_shots_hit_on_a_six(scene):
    firer, target = scene.face_off(squad(1, RIFLE, rules=["Snap Shots"]), squad(), inches=10)

    scene.dice(hit=[1]).shoot(firer, target)

    assert needed(scene, "hit") == [6]
