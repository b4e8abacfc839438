import pytest

from tests.campaigns.club import ACHIEVEMENTS, Club

SUPERIOR = {"feats": ("battlefield-superiority",)}
UNDAUNTED = {"feats": ("undaunted",)}


def is_seized(club):
    return club.report().stage == "Decisive Battle"


def draw_for_dorn(club, **debriefs):
    club.fight(2, 2, **debriefs)
    club.roll("Dorn: roll off", 6)
    club.roll("Horus: roll off", 1)


@pytest.mark.rule("hh2.campaign.overwhelming-victory")
@pytest.mark.parametrize(("vp", "dice"), [((6, 3), 2), ((5, 3), 1), ((1, 0), 2), ((3, 6), 2)])
def test_double_the_victory_points_earns_a_second_die(vp, dice):
    club = Club(ACHIEVEMENTS)
    club.fight(*vp)

    assert club.awaited("Seize").count == dice


@pytest.mark.rule("hh2.campaign.overwhelming-victory")
@pytest.mark.parametrize(("faces", "seized"), [((1, 6), True), ((6, 1), True), ((5, 5), False)])
def test_an_overwhelming_victor_keeps_the_better_die(faces, seized):
    club = Club(ACHIEVEMENTS)
    club.fight(4, 2)
    club.roll("Seize", *faces)

    assert is_seized(club) == seized


@pytest.mark.rule("hh2.campaign.overwhelming-victory", "hh2.campaign.pyrrhic-victory")
def test_achievements_are_optional():
    won, drawn = Club(), Club()
    won.fight(9, 0)
    draw_for_dorn(drawn)

    assert (won.awaited("Seize").count, drawn.awaited("Seize").count) == (1, 1)


@pytest.mark.rule("hh2.campaign.pyrrhic-victory")
@pytest.mark.parametrize(("faces", "seized"), [((6, 5), False), ((5, 6), False), ((6, 6), True)])
def test_the_victor_of_a_roll_off_keeps_the_worse_of_two_dice(faces, seized):
    club = Club(ACHIEVEMENTS)
    draw_for_dorn(club)
    club.roll("Seize", *faces)

    assert is_seized(club) == seized


@pytest.mark.rule("hh2.campaign.undaunted")
@pytest.mark.parametrize(("face", "result"), [(4, 5), (5, 6), (6, 6)])
def test_undaunted_adds_one_up_to_six(face, result):
    club = Club(ACHIEVEMENTS)
    club.fight(3, 2, ours=UNDAUNTED)
    club.roll("Seize", face)

    assert f"With a result of {result}" in club.history[-1]
    assert is_seized(club) == (result == 6)


@pytest.mark.rule("hh2.campaign.undaunted", "hh2.campaign.battlefield-superiority")
def test_the_losers_feats_do_nothing_for_the_winner():
    club = Club(ACHIEVEMENTS)
    club.fight(3, 2, theirs={"feats": ("undaunted", "battlefield-superiority")})
    club.roll("Seize", 5)

    assert club.report().stage == "Round 2"


@pytest.mark.rule("hh2.campaign.battlefield-superiority")
@pytest.mark.parametrize(("again", "seized"), [(6, True), (5, False)])
def test_superiority_re_rolls_a_failure_once(again, seized):
    club = Club(ACHIEVEMENTS)
    club.fight(3, 2, ours=SUPERIOR)
    club.roll("Seize", 2)
    club.choose("Battlefield Superiority", "re-roll")
    club.roll("re-roll the 2", again)

    assert club.report().stage == ("Decisive Battle" if seized else "Round 2")


@pytest.mark.rule("hh2.campaign.battlefield-superiority")
def test_the_re_roll_may_be_declined_and_a_success_needs_none():
    for face, stage in ((2, "Round 2"), (6, "Decisive Battle")):
        club = Club(ACHIEVEMENTS)
        club.fight(3, 2, ours=SUPERIOR)
        club.roll("Seize", face)
        if face == 2:
            club.choose("Battlefield Superiority", "stand")
        assert club.report().stage == stage


@pytest.mark.rule("hh2.campaign.battlefield-superiority", "hh2.campaign.pyrrhic-victory")
@pytest.mark.parametrize(("faces", "seized"), [((6, 2), True), ((5, 2), False)])
def test_only_one_of_a_pyrrhic_victors_dice_is_re_rolled(faces, seized):
    club = Club(ACHIEVEMENTS)
    draw_for_dorn(club, ours=SUPERIOR)
    club.roll("Seize", *faces)
    club.choose("Battlefield Superiority", "re-roll")
    club.roll("re-roll the 2", 6)

    assert is_seized(club) == seized
