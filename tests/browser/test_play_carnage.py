"""Battles for more than two, from the lobby to the table."""

from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.tactics import answer
from tests.web.hosting import ANN, BEN
from wartable import load_army, set_up
from wartable.engine import events
from wartable.store.saved import Participant
from wartable.table.terrain import Table

PATROL = load_army(str(Path(__file__).parent.parent / "rulesets" / "wh40k8" / "patrol.toml"))
WARDEN = PATROL.units[1].models[0]
SURVIVOR = replace(WARDEN, count=1, profile=WARDEN.profile | {"W": 9})
SQUAD = replace(PATROL.units[1], detachment="Auxiliary Support", models=(SURVIVOR,))
ARMIES = [replace(PATROL, name=name, units=(SQUAD,)) for name in ("Red", "Blue", "Green")]
GREEDY = Participant("greedy", bot=True)


def next_to_answer(people):
    """The person who is being asked, once any bot has finished."""
    while True:
        for person in people:
            if person["question"] and person["revision"] == max(each["revision"] for each in people):
                person.wait_to_be_asked(person["revision"] - 1)
                return person
            person.page.wait_for_timeout(10)


def test_two_people_at_their_own_links_and_a_bot_play_a_round_of_carnage(server, new_page):
    game = server.new_game(ANN, GREEDY, BEN, setup=set_up(ARMIES, seed=3, table=Table(36, 36)))
    ann, ben = people = [Player(new_page(), link) for link in server.links(game)[:2]]

    while (person := next_to_answer(people))["picture"]["round"] < 2:
        revision = person["revision"]
        answer(person)
        expect(person.page.locator("body")).not_to_have_attribute("data-revision", str(revision))

    history = server.games.public_record(game).events
    turns = [each.player for each in history if isinstance(each, events.PhaseBegan) and each.phase == "morale"]
    assert sorted(turns[:3]) == [0, 1, 2]
    assert {each.unit for each in history if isinstance(each, events.Moved)} >= {0, 2}
    assert any(isinstance(each, events.Gained) and each.rule == "Bribe" for each in history)
    assert (ann["player"], ben["player"]) == (0, 2)
    expect(ann.page.locator("#scores .name small")).to_have_text(["You", "Greedy bot", "Ben · here"])


def test_the_lobby_seats_two_teams_and_gives_each_person_a_link(server, page):
    page.goto(f"{server.url}/new")

    page.get_by_label("Players", exact=True).select_option("Three players, all against all")
    expect(page.get_by_role("radio", name="Carnage")).to_be_checked()
    page.get_by_label("Players", exact=True).select_option("Teams: 2 against 1")
    expect(page.get_by_role("radio", name="Roll for it")).to_be_checked()
    page.get_by_label("Seat 2: player").select_option("A person")
    page.get_by_label("Seat 2: name").fill("Ben")
    page.get_by_role("button", name="Start the battle").click()

    expect(page.get_by_role("link", name="Take this seat")).to_have_count(2)
    (listing,) = server.games.listed()
    ben = Player(page, server.links(listing.id)[1])
    assert (listing.progress.sides, ben["player"], ben["speaker"]) == ((0, 0, 1), 0, 1)
    expect(page.locator("#scores .name small")).to_have_text(["Player 1 · away, You", "Planner bot"])
