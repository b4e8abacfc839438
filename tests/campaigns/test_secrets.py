import msgspec
import pytest

from tests.campaigns.club import Club
from wartable.campaigns import secretary
from wartable.campaigns.answers import Chosen
from wartable.campaigns.charter import ORGANISER
from wartable.errors import BadInputError

OTHERS = None, ORGANISER, "Sigismund", "Horus", "Abaddon"
HAND = ["first-cut", "forced-march", "renewed-zeal", "no-surrender"]


def seen(club, reader):
    return msgspec.json.encode(msgspec.structs.replace(club.report(reader), corrections=()))


@pytest.mark.rule("hh2.campaign.campaign-stratagems")
def test_nobody_else_can_tell_two_hands_apart_at_any_point_of_a_campaign():
    clubs = [Club(sizes=(2, 2), hands={"Dorn": hand}) for hand in (HAND, ["first-cut"])]
    declaring = [["forced-march"], []]
    steps = [
        lambda club: club.pair(),
        lambda club: club.choose("Dorn: declare", *declaring[clubs.index(club)]),
        lambda club: club.correct("1/0v2/declare/0", Chosen(("first-cut",)), by="Dorn"),
        lambda club: [club.fight(0, 1) for _ in range(2)],
        lambda club: [club.choose("nominate", "Horus"), club.roll("Seize", 1), club.pair()],
        lambda club: [club.fight(0, 1) for _ in range(2)],
        lambda club: [club.choose("nominate", "Horus"), club.roll("Seize", 6), club.choose("form", "every-table")],
        lambda club: [club.pair(), club.fight(0, 1), club.fight(0, 1)],
    ]
    for step in steps:
        for club in clubs:
            step(club)
        for reader in OTHERS:
            assert seen(clubs[0], reader) == seen(clubs[1], reader)
        assert seen(clubs[0], "Dorn") != seen(clubs[1], "Dorn")
    assert clubs[0].report().verdict


@pytest.mark.rule("hh2.campaign.campaign-stratagems")
def test_declarations_are_revealed_together_and_are_then_settled():
    club = Club(hands={"Dorn": HAND})
    key = club.choose("Dorn: declare", "forced-march")
    assert club.history == []

    club.choose("Horus: declare")

    assert club.history == ["Dorn declares Forced March.", "Horus declares no Stratagem."]
    with pytest.raises(BadInputError, match="settled"):
        club.correct(key, Chosen(()), by="Dorn")


def test_a_hand_cannot_be_changed_once_all_have_selected():
    club = Club(hands=False)
    key = club.choose("Dorn: select", "first-cut")
    club.correct(key, Chosen(("no-surrender",)), by="Dorn")
    club.choose("Horus: select")

    with pytest.raises(BadInputError, match="settled"):
        club.correct(key, Chosen(("first-cut",)), by="Dorn")


@pytest.mark.parametrize("prober", [ORGANISER, 1])
def test_a_refusal_does_not_say_whether_a_guess_was_right(prober):
    club, refusals = Club(hands={"Dorn": HAND}), set()
    for guess in ("first-cut", "perfect-ground"):
        with pytest.raises(BadInputError) as refusal:
            secretary.enter(club.campaign, club.awaited("Dorn: declare").key, Chosen((guess,)), prober)
        refusals.add(str(refusal.value))

    assert len(refusals) == 1


def test_why_a_secret_was_set_aside_is_for_its_owner_alone():
    club = Club(hands={"Dorn": HAND})
    club.choose("Dorn: declare", "forced-march")
    club.campaign = secretary.strike(club.campaign, "stratagems/0", ORGANISER)
    club.choose("Dorn: select", "renewed-zeal")

    assert "forced-march" in club.report("Dorn").set_aside[0].why
    assert club.report(ORGANISER).set_aside[0].why == "A correction has made it impossible."


def test_the_organiser_gets_past_an_absentee_without_seeing_their_hand():
    club = Club(hands=False)
    club.choose("Horus: select")
    club.campaign = secretary.leave_to_chance(club.campaign, "stratagems/0", ORGANISER)
    club.campaign = secretary.enter(club.campaign, club.awaited("Dorn: declare").key, Chosen(()), ORGANISER)

    hand = [row[0] for row in club.rows("Your Stratagems", "Dorn")]
    assert len(hand) == 4
    assert not any(name.encode() in seen(club, ORGANISER) for name in hand)
    assert club.prompts == ["Horus: declare Stratagems"]


def test_no_report_holds_the_seed():
    club = Club(seed=987_654_321_987)

    assert all(b"987654321987" not in seen(club, reader) for reader in (None, ORGANISER, "Dorn"))
