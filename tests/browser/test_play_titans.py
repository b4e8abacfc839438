import re

from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.player import seated
from tests.engine.battles import play
from tests.web.staging import FRIENDS, is_in, least, on_to
from wartable.engine.interventions import Agreement, MoveByHand
from wartable.rulesets.armies import picked
from wartable.rulesets.registry import new_game, set_up
from wartable.table.measure import Position
from wartable.table.terrain import Table

OURS, THEIRS = (15, 24), (50, 24)
GATLINGS = {"left_arm": "Titan gatling blaster", "right_arm": "Titan gatling blaster"}


def duel():
    """A Reaver and a Warhound face each other in the Reaver's first Movement phase. Its player throws real dice."""
    armies = [picked("hh3", "Reaver Titan", GATLINGS), picked("hh3", "Warhound Titan", {})]
    setup = set_up(armies, seed=1, mission="hh3-crucible-of-war", table=Table(), played_by=FRIENDS)
    game = play(new_game(replace(setup, own_dice=(0,))), lambda game: is_in(game, "movement"), least)
    places = (0, Position(*OURS)), (1, Position(*THEIRS, facing=180))
    game.intervene(Agreement(MoveByHand(places), 0, "to set the scene"))
    return game


def track(page, unit, name):
    return page.locator(f'#damage [data-unit="{unit}"] [data-track="{name}"]')


def throw(ann, face):
    """Every die that is asked for shows one face."""
    with ann.answering():
        ann.page.keyboard.type(str(face) * ann["question"]["count"])
        ann.press("Confirm")


def test_a_titans_shields_are_brought_down_and_its_legs_crippled(server, page):
    ann = seated(page, server, on_to(duel(), "shooting"), declining=True)
    warhound = page.locator('#tabletop .giant[data-unit="1"]').first
    expect(warhound.locator(".shield:not(.down)")).to_have_count(2)
    ann.set_option("Throw my own dice")

    ann.click_at(OURS)
    expect(warhound).to_have_class(re.compile("target"))
    ann.click_at(THEIRS)
    expect(ann.button("Another target")).to_be_visible()
    with ann.answering():
        ann.press("Shoot at the Legs")
    with ann.answering():
        ann.press("gatling blaster")
    while "critical" not in ann["question"]["prompt"]:
        throw(ann, 6)
    throw(ann, 1)

    expect(track(page, 1, "Shields")).to_contain_text("0/2")
    expect(track(page, 1, "Legs")).to_contain_text("0/10")
    expect(track(page, 1, "Head")).to_contain_text("8/8")
    expect(page.locator('#damage article[data-unit="1"]')).to_contain_text("Legs Crippled")
    expect(warhound.locator(".shield:not(.down)")).to_have_count(0)
    expect(warhound.locator('[data-part="Legs"]')).to_have_class(re.compile("crippled"))
    expect(ann.log).to_contain_text("has its Legs Crippled")


def test_a_titan_shows_its_arcs_and_pays_for_a_pivot_with_distance(server, page):
    ann = seated(page, server, duel(), declining=True)
    ann.click_at(THEIRS)
    expect(page.locator(".arc-name")).to_have_text("Front Arc")

    ann.click_at(OURS)
    expect(page.locator("#title")).to_contain_text("Reaver")
    ann.click_at((15, 32))
    expect(page.locator(".ghosts .giant")).to_be_visible()
    page.keyboard.press("q")
    expect(page.locator("#dock")).to_contain_text('may move 5" with a Pivot')

    page.keyboard.press("Escape")
    ann.click_at((10.5, 24))
    expect(page.locator("#tabletop")).to_contain_text('4.5" of 15"')
    page.keyboard.press("q")
    with ann.answering():
        page.keyboard.press("Enter")
    (reaver,) = ann["picture"]["units"][0]["models"]
    assert reaver["position"][3] == 15
