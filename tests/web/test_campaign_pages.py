"""Setting a campaign up, answering its questions and correcting the answers."""

import re

import pytest

from tests.campaigns.club import ACHIEVEMENTS, CASUALTIES, GARRIUS, PRAETOR, Club
from tests.campaigns.rivals import Rivals
from tests.web.campaigning import PUBLIC, Hosted, refusal_in
from tests.web.hosting import Server
from tests.web.pages import Page, upload
from wartable.campaigns.answers import Absence, Chosen, Excuse, Paired, Result, Rolled
from wartable.campaigns.charter import ORGANISER, Commander
from wartable.campaigns.founding import found
from wartable.campaigns.kinds import KINDS
from wartable.engine.campaigning import Debrief
from wartable.web.lobby.library import starters

BATTLE = "Round 1: Dorn v Horus"
SET_UP = {"name": "Club nights", "commander 0 0.name": "Dorn", "commander 1 0.name": "Horus"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for all of these tests, each of which has a campaign of its own."""
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


def score(first, second):
    return {"Victory Points 1": first, "Victory Points 2": second}


@pytest.fixture
def due(server, http):
    """Dorn and Horus are to fight their first battle."""
    club = Club(CASUALTIES, ACHIEVEMENTS)
    club.fixture()
    return Hosted(server, http, club.campaign)


def test_the_set_up_form_makes_the_charter_and_leads_to_the_links(server, http):
    more = {
        "kind": "cthonia",
        "points": "1500",
        "commander 0 0.own dice": "on",
        "commander 0 0.army": "imperial-fists-1000",
        "commander 1 3.name": "Abaddon",
        "commander 1 3.bot": "greedy",
    }

    links = http.post("/campaigns/new", data=SET_UP | more)

    hosted = Hosted(server, http)
    charter = hosted.campaign.charter
    assert (charter.name, charter.points, charter.options) == ("Club nights", 1500, KINDS["cthonia"].usual_options)
    assert charter.commanders == (
        Commander("Dorn", 0, army=starters()["imperial-fists-1000"], own_dice=True),
        Commander("Horus", 1),
        Commander("Abaddon", 1, "greedy"),
    )
    assert {reader for reader, path in hosted.paths.items() if server.url + path in links.text} == {
        ORGANISER,
        "Dorn",
        "Horus",
        PUBLIC,
    }


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_can_be_set_up_and_shown(server, http, kind):
    form = Page(http.get("/campaigns/new", params={"kind": kind})).fields
    second = "commander 1 0.name" if KINDS[kind].sides else "commander 0 1.name"

    http.post("/campaigns/new", data=form | {"name": "Spring", "commander 0 0.name": "Ann", second: "Ben"})

    hosted = Hosted(server, http)
    assert hosted.campaign.charter.options == KINDS[kind].usual_options
    for reader in (ORGANISER, "Ann"):
        assert KINDS[kind].name in hosted.text(reader)
    assert ("<figure" in hosted.get(PUBLIC).text) == bool(KINDS[kind].chart and kind != "matrix")


def test_a_refused_set_up_says_why_and_keeps_what_was_typed(http):
    before = http.get("/campaigns").text

    refused = http.post("/campaigns/new", data=SET_UP | {"commander 1 0.name": "dorn", "points": "2000"})

    assert "More than one commander is called" in refusal_in(refused)
    assert [Page(refused).fields[name] for name in ("name", "points", "commander 1 0.name")] == [
        ["Club nights"],
        ["2000"],
        ["dorn"],
    ]
    assert http.get("/campaigns").text == before


def test_an_export_is_the_organisers_and_comes_back_with_new_links(server, http, due):
    exported = due.get(ORGANISER, "/export").content

    assert "cut off or damaged" in refusal_in(upload(http, "/campaigns/import", "half", exported[:200]))
    upload(http, "/campaigns/import", "whole", exported).raise_for_status()

    copy = Hosted(server, http)
    assert copy.campaign == due.campaign
    assert not set(copy.paths.values()) & set(due.paths.values())
    for reader in ("Dorn", PUBLIC):
        assert due.get(reader, "/export").status_code == due.get(reader, "/links").status_code == 403
        assert b"Dorn,Loyalists" in due.get(reader, "/standings.csv").content


def test_a_deleted_campaigns_links_stop_working(http, due):
    assert due.paths[ORGANISER] in http.get("/campaigns").text

    assert due.paths[ORGANISER] not in http.post(f"/campaigns/{due.id}/delete").text
    assert due.get("Dorn").status_code == 404


def test_a_choice_is_made_and_can_be_changed_until_the_campaign_moves_on(server, http):
    hosted = Hosted(server, http, Club(hands=False).campaign)

    hosted.post("Dorn", "/entry", "Dorn: select", {"option": ["forced-march", "first-cut"]})
    form = Page(hosted.get("Dorn", "/entry", "Dorn: select")).fields
    assert form["option"] == ["forced-march", "first-cut"]
    hosted.post("Dorn", "/entry", "Dorn: select", form | {"option": "first-cut"})
    hosted.post(ORGANISER, "/pass", "Horus: select")

    assert "That is settled" in refusal_in(hosted.post("Dorn", "/entry", "Dorn: select", form))
    assert [hosted.asked(f"{name}: select").answer for name in ("Dorn", "Horus")] == [
        Chosen(("first-cut",)),
        Chosen(()),
    ]


def test_a_pairing_takes_byes_forfeits_and_substitutes(server, http):
    hosted = Hosted(server, http, Club(sizes=(3, 3)).campaign)
    swapped = {"pair 1 second": "4", "pair 2 second": "3"}
    away = {"excuse 0": "bye", "excuse 3": "forfeit", "substitute 3": "Nobody", "excuse 5": "substitute"}
    form = Page(hosted.get(ORGANISER)).fields | swapped | away

    refused = hosted.post(ORGANISER, "/entry", "pairings", form)
    assert "the substitute for Aximand" in refusal_in(refused)
    hosted.post(ORGANISER, "/entry", "pairings", Page(refused).fields | {"substitute 5": "Loken"})

    assert hosted.asked("pairings").answer == Paired(
        ((0, 4), (1, 3), (2, 5)),
        (Absence(0, Excuse.BYE), Absence(3, Excuse.FORFEIT), Absence(5, Excuse.SUBSTITUTE, "Loken")),
    )


def test_a_result_needs_no_roster_and_its_form_gives_it_back_unchanged(due):
    news = {"seat 0.warlord": PRAETOR.name, "seat 0.unique": [GARRIUS.name, ""], "seat 1.feat": "undaunted"}

    due.post("Horus", "/entry", BATTLE, score(5, 2) | {"winner": "second"} | news)

    entered = Result(1, (5, 2), True, (Debrief((PRAETOR, GARRIUS)), Debrief(feats=("undaunted",))))
    assert due.asked(BATTLE).answer == entered
    due.confirm(due.post(ORGANISER, "/entry", BATTLE, Page(due.get(ORGANISER, "/entry", BATTLE)).fields))
    assert [entry.answer for entry in due.campaign.journal[-2:]] == [entered, entered]


def test_a_results_form_offers_the_characters_who_are_known_and_can_fight(server, http):
    club = Club(CASUALTIES)
    club.fight(5, 2, ours={"fallen": (GARRIUS,)}, theirs={"fallen": (PRAETOR,)})
    club.roll(GARRIUS.name, 2)
    club.roll(PRAETOR.name, 1)
    club.roll("Seize", 1)
    club.fixture()
    hosted = Hosted(server, http, club.campaign)

    form = hosted.get("Dorn", "/entry", "Round 2: Dorn v").text
    hosted.post("Dorn", "/entry", "Round 2: Dorn v", score(1, 1) | {"seat 0.absent": GARRIUS.name})

    assert f'type="checkbox" name="seat 0.unique" value="{GARRIUS.name}"' in form
    assert f'type="checkbox" name="seat 0.absent" value="{GARRIUS.name}"' in form
    assert PRAETOR.name not in form
    assert hosted.asked("Round 2: Dorn v").answer.debrief(0) == Debrief(absent=(GARRIUS.name,))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (score("", ""), "Give both sides' Victory Points"),
        (score("4", ""), "Type 0 for a side"),
        (score("-1", "3"), "from 0 to 999, not '-1'"),
        (score("2", "3") | {"seat 0.warlord": "Polux", "seat 0.unique": "polux"}, "More than one fallen character"),
    ],
)
def test_a_refused_result_says_why_keeps_what_was_typed_and_changes_nothing(due, typed, cause):
    before = due.campaign

    refused = due.post("Dorn", "/entry", BATTLE, typed)

    assert cause in refusal_in(refused)
    assert {name: Page(refused).fields[name][0] for name in typed} == typed
    assert due.campaign == before


def test_the_second_of_two_who_report_a_battle_is_shown_the_first_report(due):
    due.post("Dorn", "/entry", BATTLE, score(5, 2) | {"seat 0.unique": GARRIUS.name})

    late = due.post("Horus", "/entry", BATTLE, score(2, 5))

    assert "answered already" in refusal_in(late)
    assert "As it stands: Dorn beat Horus 5-2" in Page(late).text


def test_dice_are_typed_in_or_left_to_chance(due):
    due.post("Dorn", "/entry", BATTLE, score(3, 3))

    assert "from 1 to 6, not '7'" in refusal_in(due.post("Dorn", "/entry", "Dorn: roll off", {"die 1": "7"}))
    assert "That is for Horus" in refusal_in(due.post("Dorn", "/chance", "Horus: roll off"))
    due.post("Dorn", "/entry", "Dorn: roll off", {"die 1": "4"})
    chance = due.asked("Horus: roll off").suggestion
    due.post("Horus", "/chance", "Horus: roll off")

    assert [entry.answer for entry in due.campaign.journal[-2:]] == [Rolled((4,)), chance]


def test_a_correction_is_made_only_once_all_that_it_sets_aside_has_been_seen(due):
    due.post("Dorn", "/entry", BATTLE, score(3, 2))
    early = due.post(ORGANISER, "/entry", BATTLE, score(2, 3) | {"correcting": "yes"})
    assert "No other entry would be set aside" in early.text
    due.post("Dorn", "/entry", "Seize the Moment", {"die 1": "1"})

    again = due.confirm(early)

    assert "This would set aside Dorn: roll to Seize the Moment" in Page(again).text
    assert due.asked(BATTLE).answer.winner == 0
    corrected = Page(due.confirm(again)).text
    assert due.asked(BATTLE).answer.winner == 1
    assert f"Corrections {BATTLE}The organiser entered it anew".replace(" ", "") in corrected.replace(" ", "")
    assert "Dorn: roll to Seize the Moment" in corrected.partition("Set aside")[2]


def test_only_the_organiser_strikes_an_entry_and_the_public_enters_nothing(due):
    before = due.campaign
    for reader, page in (("Dorn", "/strike"), ("Dorn", "/pass"), (PUBLIC, "/entry"), (PUBLIC, "/chance")):
        assert due.post(reader, page, BATTLE, score(1, 0)).status_code == 403
    asking = due.get(ORGANISER, "/strike", "Horus: declare")
    assert due.campaign == before

    due.confirm(asking)

    assert due.asked("Horus: declare").is_awaited


def test_the_history_has_the_latest_stage_first(server, http, due):
    unasked = Hosted(server, http, found("map", "Spring", [Commander(f"{side}", side) for side in range(3)], seed=1))

    for hosted in (due, unasked):
        history = hosted.get(PUBLIC).text.partition("History")[2]
        assert history.index("<h3>Round 1") < history.index("<h3>Set-up")


def test_the_edition_changes_when_the_campaign_moves_on(due):
    first, second = (due.get(PUBLIC, "/edition").text for _ in range(2))
    assert f'data-edition="{first}"' in due.get(PUBLIC).text

    due.post("Dorn", "/entry", BATTLE, score(3, 2))

    assert first == second != due.get(PUBLIC, "/edition").text


def test_a_commander_changes_their_own_particulars_and_nobody_elses(due):
    particulars = {"name": "Rogal", "army": "imperial-fists-1000"}

    assert due.post("Horus", "/commanders/0", fields=particulars).status_code == 403
    assert "More than one commander" in refusal_in(due.post("Dorn", "/commanders/0", fields={"name": "Horus"}))
    due.post("Dorn", "/commanders/0", fields=particulars)

    assert due.campaign.charter.commanders[0] == Commander("Rogal", 0, army=starters()["imperial-fists-1000"])


def test_a_battle_on_a_map_says_what_it_is_fought_for(server, http):
    club = Rivals("map", count=3)
    for choice in ("iron-gate", club.awaited("Ann: choose").options[-1].id, "port-meridian"):
        club.choose("choose a territory", choice)

    assert "Ann v Cy, for Iron Gate" in re.sub("<[^>]+>", "", Hosted(server, http, club.campaign).get("Ann").text)
