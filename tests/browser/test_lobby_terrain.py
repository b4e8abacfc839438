"""The terrain editor."""

import pytest
from playwright.sync_api import expect

from tests.engine.battles import TABLE
from wartable.table.measure import centre_of
from wartable.table.terrain import Kind
from wartable.web.lobby.library import Library

ROCK, RUIN = (centre_of(piece.outline) for piece in TABLE.terrain)


@pytest.fixture
def editor(server, page):
    page.goto(f"{server.url}/tables/{Library(server.site).tables.add('yard', TABLE)}")
    expect(page.locator("#tabletop .piece")).to_have_count(2)
    return page


def pixel(page, point):
    """Where a point of the table is on the screen."""
    return page.locator("#tabletop > svg").evaluate(
        "(view, [x, y]) => { const p = new DOMPoint(x, -y).matrixTransform(view.getScreenCTM()); return [p.x, p.y]; }",
        list(point),
    )


def middle(page, selector):
    """It is found and measured in one step, since the editor may draw it again at any time."""
    box = page.evaluate("(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()", selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def test_terrain_is_dragged_turned_and_added_and_the_battle_is_fought_on_it(server, editor):
    drag(editor, pixel(editor, ROCK), pixel(editor, (12, 10)))
    drag(editor, middle(editor, ".handle circle"), pixel(editor, (17, 15)))
    drag(editor, middle(editor, "#palette [aria-label=Woods]"), pixel(editor, (10, 27)))
    editor.get_by_role("button", name="Save and play").click()
    editor.get_by_role("button", name="Start the battle").click()
    expect(editor.locator("#scores")).to_contain_text("Imperial Fists")

    rock, ruin, woods = server.store.load(server.games.listed()[0].id).record.setup.table.terrain
    assert centre_of(rock.outline) == pytest.approx((12, 10), abs=0.1)
    assert max(x for x, _ in rock.solids[0].outline) == pytest.approx(12 + 2**0.5, abs=0.1)
    assert ruin == TABLE.terrain[1]
    assert (woods.kind, centre_of(woods.outline)) == (Kind.WOODS, pytest.approx((10, 27), abs=0.5))


def test_a_piece_dropped_on_another_is_marked_and_not_saved_until_that_is_undone(server, editor):
    drag(editor, pixel(editor, ROCK), pixel(editor, RUIN))

    expect(editor.locator(".misplaced")).to_have_count(1)
    editor.get_by_role("button", name="Save", exact=True).click()
    expect(editor.locator("#hint")).to_contain_text("Not saved")

    editor.get_by_role("button", name="Undo").click()
    expect(editor.locator(".misplaced")).to_have_count(0)
    editor.get_by_role("button", name="Save", exact=True).click()
    editor.wait_for_url("**/tables")
    (kept,) = Library(server.site).tables.stock().sound.values()
    assert (kept.name, kept.terrain) == ("My table", TABLE.terrain)
