import pytest

from tests.campaigns.club import Club
from wartable.campaigns import secretary
from wartable.campaigns.answers import Chosen, Result
from wartable.campaigns.charter import ORGANISER
from wartable.campaigns.fixtures import ahead
from wartable.dice import SeededDice
from wartable.errors import BadInputError

WIN, LOSS, DRAW = (3, 2), (2, 3), (2, 2)


@pytest.mark.rule("hh2.campaign.onslaught", "hh2.campaign.decisive-battle")
def test_the_decisive_battle_wins_the_campaign_whatever_came_before():
    club = Club()
    club.play(WIN, WIN, WIN)
    club.play(WIN, seize=6)
    assert club.report().stage == "Decisive Battle"
    assert club.report().verdict is None

    club.fight(*LOSS)

    assert (club.report().winner, club.prompts) == (1, [])


@pytest.mark.rule("hh2.campaign.onslaught")
@pytest.mark.parametrize(("score", "victor"), [(WIN, "Dorn"), (LOSS, "Horus")])
def test_the_victor_rolls_to_seize_the_moment_and_becomes_the_decisive_player(score, victor):
    club = Club()
    club.fight(*score)

    club.roll(f"{victor}: roll to Seize the Moment", 6)

    assert (club.report().stage, club.prompts) == ("Decisive Battle", [f"{victor}: declare Stratagems"])


@pytest.mark.rule("hh2.campaign.onslaught")
@pytest.mark.parametrize("sizes", [(1, 1), (2, 3)])
def test_a_campaign_takes_two_to_six_rounds(sizes):
    lengths = set()
    for seed in range(30 if sizes == (1, 1) else 4):
        club, dice = Club(kind="cthonia", sizes=sizes, seed=seed, bot="greedy", own_dice=False), SeededDice(seed)
        while due := club.position.due:
            vp = tuple(dice.throw("vp", 2))
            club.campaign = secretary.enter(club.campaign, due[0].key, Result(ahead(vp), vp), ORGANISER)
        assert club.report().verdict
        lengths.add(len({each.stage for each in club.report().history}))
    assert lengths == {2, 3, 4, 5, 6} if sizes == (1, 1) else lengths <= {2, 3, 4, 5, 6}


@pytest.mark.rule("hh2.campaign.onslaught")
@pytest.mark.parametrize(
    ("face", "mission"),
    list(
        enumerate(
            [
                "crucible-of-war",
                "crucible-of-war",
                "heart-of-battle",
                "sudden-strike",
                "take-and-hold",
                "strike-and-fade",
            ],
            start=1,
        )
    ),
)
def test_the_mission_is_rolled_for_once_stratagems_are_declared(face, mission):
    club = Club()
    assert club.prompts == ["Dorn: declare Stratagems", "Horus: declare Stratagems"]
    club.choose("Dorn: declare")
    club.choose("Horus: declare")

    club.roll("mission", face)

    assert club.fixture().mission == mission


@pytest.mark.rule("hh2.campaign.onslaught")
def test_players_may_agree_on_a_mission_in_place_of_the_roll():
    club = Club()
    club.choose("Dorn: declare")
    club.choose("Horus: declare")

    club.correct("1/0v1/mission", Chosen(("take-and-hold",)), by="Horus")

    assert [each.mission for each in club.position.awaited] == ["take-and-hold"]


@pytest.mark.rule("hh2.campaign.seize-the-moment")
@pytest.mark.parametrize(
    ("earlier", "needed"), [([], 6), ([WIN], 5), ([WIN, WIN], 4), ([WIN, WIN, WIN], 3), ([LOSS, LOSS, WIN], 5)]
)
def test_the_roll_goes_by_the_winners_wins(earlier, needed):
    for face, stage in ((needed - 1, f"Round {len(earlier) + 2}"), (needed, "Decisive Battle")):
        club = Club()
        club.play(*earlier)
        club.fight(*WIN)
        assert club.prompts == [f"Dorn: roll to Seize the Moment, needing {needed}+ (house rule)"]

        club.roll("Seize", face)

        assert club.report().stage == stage


@pytest.mark.rule("hh2.campaign.seize-the-moment")
def test_the_winner_of_the_fifth_battle_needs_no_roll():
    club = Club()
    club.play(WIN, WIN, WIN, WIN)

    club.fight(*LOSS)

    assert club.prompts == ["Horus: declare Stratagems"]
    assert club.report().stage == "Decisive Battle"


@pytest.mark.rule("hh2.campaign.seize-the-moment")
def test_a_draw_is_rolled_off_until_someone_has_it_and_counts_as_their_win():
    club = Club()
    club.fight(*DRAW)
    for dorn, horus in ((4, 4), (2, 3)):
        club.roll("Dorn: roll off", dorn)
        club.roll("Horus: roll off", horus)
    club.roll("Horus: roll to Seize the Moment, needing 6+", 5)

    club.fight(*LOSS)

    assert club.prompts == ["Horus: roll to Seize the Moment, needing 5+ (house rule)"]


def test_an_owner_of_the_book_replaces_the_table_and_a_campaign_keeps_its_own_copy(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_HOME", str(tmp_path))
    file = tmp_path / "house-rules" / "seize-the-moment.toml"
    file.parent.mkdir()
    file.write_text("from_the_book = true\nneeds = [[4, 5], [3], [2], [2]]")
    club = Club()
    file.unlink()

    club.fight(*LOSS)
    club.roll("needing 4+", 1)
    club.fight(*WIN)

    assert club.prompts == ["Dorn: roll to Seize the Moment, needing 5+"]


@pytest.mark.rule("hh2.campaign.decisive-battle", "hh2.campaign.campaign-stratagems")
def test_only_the_decisive_player_declares_and_chooses_the_mission():
    club = Club(hands={"Dorn": ["first-cut"], "Horus": ["no-surrender"]})
    club.play(LOSS, seize=6)
    assert club.prompts == ["Horus: declare Stratagems"]
    club.choose("declare", "no-surrender")
    assert club.awaited("mission").by == (1,)

    club.choose("mission", "heart-of-battle")

    assert (club.fixture().mission, club.rules()) == ("heart-of-battle", {("no-surrender", 1, "", 1)})
    assert [row[:2] for row in club.rows("Your Stratagems", "Dorn")] == [("The First Cut", "Discarded")]


@pytest.mark.rule("hh2.campaign.decisive-battle")
@pytest.mark.parametrize(("earlier", "winner"), [([LOSS, LOSS], 1), ([LOSS], None), ([], 0)])
def test_a_drawn_decisive_battle_goes_to_whoever_won_more(earlier, winner):
    club = Club()
    club.play(*earlier)
    club.play(WIN, seize=6)

    club.fight(*DRAW)

    assert club.report().verdict
    assert club.report().winner == winner


@pytest.mark.rule("hh2.campaign.decisive-battle")
def test_the_siege_of_cthonia_ends_in_an_apex_mission():
    club = Club(kind="cthonia")
    club.play(WIN, seize=6)
    club.choose("declare")

    assert [each.id for each in club.awaited("mission").options] == ["pyre-of-ambition", "ashes-of-victory"]


@pytest.mark.rule("hh2.campaign.ancient-domain", "hh2.campaign.a-claim-marked-in-stone", "hh2.campaign.a-seal-of-blood")
def test_cthonias_rules_are_in_every_battle_and_the_seal_counts_them():
    club = Club(kind="cthonia")
    for number in range(1, 7):
        assert club.rules() == {
            ("ancient-domain", None, "", 1),
            ("a-claim-marked-in-stone", None, "", 1),
            ("a-seal-of-blood", None, "", number),
        }
        club.play(WIN) if number < 5 else club.fight(*WIN)
    assert Club().rules() == set()


@pytest.mark.rule("hh2.campaign.campaign-stratagems")
@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (["first-cut", "forced-march", "no-surrender", "renewed-zeal", "perfect-ground"], "from 0 to 4, not 5"),
        (["first-cut", "first-cut"], "chosen 2 times"),
        (["titan-support"], "no option 'titan-support'"),
    ],
)
def test_a_hand_is_up_to_four_different_stratagems_of_the_campaigns_lists(hand, cause):
    with pytest.raises(BadInputError, match=cause):
        Club(hands={"Dorn": hand})


@pytest.mark.rule("hh2.campaign.campaign-stratagems")
@pytest.mark.parametrize(("kind", "count"), [("onslaught", 10), ("cthonia", 14)])
def test_cthonia_adds_four_stratagems_to_the_ten(kind, count):
    assert len({each.name for each in Club(kind=kind, hands=False).awaited("select").options}) == count


@pytest.mark.rule("hh2.campaign.campaign-stratagems")
def test_a_stratagem_is_in_force_for_one_battle_and_cannot_be_declared_again():
    club = Club(hands={"Dorn": ["first-cut", "forced-march", "renewed-zeal"], "Horus": ["first-cut"]})
    club.choose("Dorn: declare", "first-cut", "forced-march")
    club.choose("Horus: declare", "first-cut")
    assert club.rules() == {("first-cut", 0, "", 1), ("forced-march", 0, "", 1), ("first-cut", 1, "", 1)}
    club.play(WIN)

    with pytest.raises(BadInputError, match="no option 'first-cut'"):
        club.choose("Dorn: declare", "first-cut")
    assert club.rules() == set()


def test_a_commander_who_has_spent_all_four_is_not_asked_again():
    hand = ["first-cut", "forced-march", "renewed-zeal", "no-surrender"]
    club = Club(hands={"Dorn": hand})
    club.choose("Dorn: declare", *hand)
    club.play(WIN)

    assert club.prompts == ["Horus: declare Stratagems"]


def test_a_briefing_gives_the_mission_and_every_effect():
    club = Club(kind="cthonia", hands={"Horus": ["lightning-strike"]})
    club.choose("Horus: declare", "lightning-strike")
    key = club.fixture().key

    (briefing,) = (each.briefing for each in club.report().matters if each.key == key)

    assert (briefing.title, briefing.mission) == ("Round 1: Dorn v Horus", "The Crucible of War")
    assert [(each.whose, each.name) for each in briefing.effects][2:] == [
        ("Both sides", "A Seal of Blood"),
        ("Horus", "Lightning Strike"),
    ]
    assert "2+" in briefing.effects[-1].effect
