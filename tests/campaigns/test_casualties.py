import pytest

from tests.campaigns.club import CASUALTIES, GARRIUS, PRAETOR, Club
from wartable.engine.campaigning import Character
from wartable.errors import BadInputError

pytestmark = pytest.mark.rule("hh2.campaign.character-casualties")
WIN, LOSS = (3, 2), (2, 3)


def fall(club, face, score=LOSS, who=GARRIUS, choice=None):
    club.fight(*score, ours={"fallen": (who,)})
    club.roll("Fatality", face)
    if choice:
        club.choose("keep or replace", choice)
    club.roll("Seize", 1)
    return club


def rest(club, score=LOSS):
    club.fight(*score, ours={"absent": (GARRIUS.name,)})
    club.roll("Seize", 1)


def fates(club):
    assert all(seat == 0 for _, seat, _, _ in club.rules())
    return {rule: value for rule, _, _, value in club.rules()}


@pytest.mark.parametrize(
    ("face", "defeated", "victorious"),
    [
        (1, "mortally-wounded", "badly-hurt"),
        (2, "badly-hurt", "badly-hurt"),
        (3, "badly-hurt", "shaken"),
        (4, "shaken", "shaken"),
        (5, "shaken", None),
        (6, None, "hungry-for-revenge"),
    ],
)
def test_the_fatality_table_with_one_more_for_the_victor(face, defeated, victorious):
    for score, fate in ((LOSS, defeated), (WIN, victorious)):
        assert fall(Club(CASUALTIES), face, score).rules() == ({(fate, 0, "Evander Garrius", 1)} if fate else set())


def test_a_draw_is_no_victory_and_the_fallen_roll_before_the_roll_off():
    club = Club(CASUALTIES)
    club.fight(2, 2, ours={"fallen": (GARRIUS, PRAETOR)}, theirs={"fallen": (PRAETOR,)})
    assert [prompt.split(":")[0] for prompt in club.prompts] == [
        "Dorn's Evander Garrius",
        "Dorn's Legion Praetor",
        "Horus's Legion Praetor",
    ]

    club.roll("Garrius", 1)

    assert [row[:3] for row in club.rows("Injuries")] == [("Dorn", "Evander Garrius", "Mortally Wounded")]


@pytest.mark.parametrize(("face", "score", "fate"), [(2, LOSS, "badly-hurt"), (6, WIN, "hungry-for-revenge")])
def test_hurt_and_hunger_last_until_the_model_has_fought_one_battle(face, score, fate):
    club = fall(Club(CASUALTIES), face, score)
    rest(club)
    assert fates(club) == {fate: 1}

    club.play(LOSS)

    assert fates(club) == {}


def test_shaken_stacks_and_lasts_until_the_model_is_in_a_victory():
    club = fall(fall(Club(CASUALTIES), 4), 5, who=Character(" evander GARRIUS", is_unique=True))
    assert fates(club) == {"shaken": 2}
    rest(club, WIN)
    assert fates(club) == {"shaken": 2}

    club.play(WIN)

    assert fates(club) == {}


def test_a_shaken_model_can_be_badly_hurt_as_well():
    assert fates(fall(fall(Club(CASUALTIES), 4), 2)) == {"shaken": 1, "badly-hurt": 1}


def test_the_mortally_wounded_never_return():
    club = fall(fall(Club(CASUALTIES), 4), 1)
    club.play(WIN, WIN)

    assert fates(club) == {"mortally-wounded": 1}
    with pytest.raises(BadInputError, match="Evander Garrius cannot have fallen"):
        club.fight(*WIN, ours={"fallen": (GARRIUS,)})


@pytest.mark.parametrize(("face", "stage"), [(5, "Decisive Battle"), (4, "Round 2")])
def test_a_mortal_wound_adds_one_to_the_enemys_roll(face, stage):
    club = Club(CASUALTIES)
    club.fight(*LOSS, ours={"fallen": (GARRIUS,)})
    club.roll("Fatality", 1)
    club.roll("Horus: roll to Seize", face)

    assert club.report().stage == stage


def test_that_bonus_is_for_that_battle_only():
    club = fall(Club(CASUALTIES), 1)
    club.play(LOSS, seize=4)

    assert club.report().stage == "Round 3"


@pytest.mark.parametrize(("face", "choice"), [(1, None), (2, "replace"), (4, "replace")])
def test_a_common_warlord_who_is_replaced_keeps_his_entry_out_of_one_battle(face, choice):
    club = fall(Club(CASUALTIES), face, who=PRAETOR, choice=choice)
    assert club.rules() == {("stood-down", 0, "Legion Praetor", 1)}

    club.play(LOSS)

    assert club.rules() == set()


def test_a_common_warlord_may_be_kept_with_his_injury():
    assert fates(fall(Club(CASUALTIES), 4, who=PRAETOR, choice="keep")) == {"shaken": 1}


def test_injuries_go_into_the_decisive_battle_after_which_nobody_rolls():
    club = fall(Club(CASUALTIES), 4)
    club.play(LOSS, seize=6)

    assert fates(club) == {"shaken": 1}
    assert not club.fixture().has_casualties
