"""Laying out a Zone Mortalis, and choosing it for a battle."""

from msgspec.structs import replace
from playwright.sync_api import expect
from shapely import Polygon, box

from tests.browser.test_lobby_terrain import drag, middle, pixel
from tests.engine import skirmish
from wartable.engine.events import TerrainAltered
from wartable.table import bulkheads
from wartable.table.terrain import Kind, Table
from wartable.web.replay import replay_page


def lay(page, name, point):
    page.get_by_role("button", name=name, exact=True).scroll_into_view_if_needed()
    drag(page, middle(page, f".palette:not([hidden]) [aria-label='{name}']"), pixel(page, point))


def test_a_tile_is_laid_and_turned_and_a_door_fills_its_gap_and_is_drawn_locked_in_the_battle(server, page):
    page.goto(f"{server.url}/tables/edit")
    page.get_by_label("Terrain to suit").select_option("Zone Mortalis")
    page.get_by_role("button", name="Bare table").click()
    expect(page.locator("#tabletop .piece")).to_have_count(0)

    page.get_by_text('Lay a 12" tile').click()
    lay(page, "Gate tile", (5, 5))
    page.get_by_label("Whole tiles").check()
    drag(page, pixel(page, (1, 9)), pixel(page, (18, 18)))
    page.get_by_role("button", name="Turn anticlockwise").click()
    page.get_by_label("Whole tiles").uncheck()
    lay(page, "Door", (15.4, 18.7))
    page.get_by_label("Control").select_option("Locked")
    lay(page, "Wall", (33.4, 30.7))
    page.get_by_role("button", name="Larger").click()
    page.get_by_label("Ceiling").uncheck()
    page.get_by_role("button", name="Save and play").click()

    expect(page.locator("#unsuitable")).to_contain_text("is not fought in a Zone Mortalis")
    page.get_by_label("Sector Control").check()
    expect(page.locator("#unsuitable")).to_be_hidden()
    page.get_by_role("button", name="Start the battle").click()
    page.locator(".tabletop .door[data-state=locked]").hover(force=True)
    expect(page.locator(".details")).to_contain_text('Closed · Locked · Wide, 4"')

    table = server.store.load(server.games.listed()[0].id).record.setup.table
    *_, door, wall = table.terrain
    assert (table.width, table.ceiling, door.kind, bulkheads.is_wide(door)) == (48, False, Kind.DOOR, True)
    assert Polygon(door.outline).equals(box(14.8, 16, 15.2, 20))
    assert Polygon(wall.outline).equals(box(30, 30, 38, 32))


def test_a_replay_shows_each_door_as_it_is_at_the_moment(page, tmp_path):
    doors = [bulkheads.door((x, 30), (x + 2, 30)) for x in (10, 20, 30)]
    setup = replace(skirmish.setup(), table=Table(terrain=tuple(doors)))
    *history, ending = skirmish.history()
    for piece, change in enumerate((bulkheads.opened, bulkheads.destroyed)):
        history.append(TerrainAltered(piece=piece, terrain=change(doors[piece]), change="door changes", rule="Doors"))
    (file := tmp_path / "replay.html").write_text(replay_page(setup, [*history, ending]), encoding="utf-8")
    page.goto(file.as_uri())

    for key, states in (("End", ["open", "destroyed", "closed"]), ("Home", ["closed"] * 3)):
        page.keyboard.press(key)
        for drawn, state in enumerate(states):
            expect(page.locator(".door").nth(drawn)).to_have_attribute("data-state", state)
