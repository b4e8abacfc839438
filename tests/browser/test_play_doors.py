import pytest
from playwright.sync_api import expect

from tests.browser.player import seated
from tests.rulesets.hh2.troops import tactical_squad
from tests.web.staging import staged
from wartable.table.bulkheads import door, wall
from wartable.table.terrain import Table

TERRAIN = door((15, 14), (15, 19)), wall((15, 10), (15, 14)), wall((15, 19), (15, 23))
BOARD = Table(48, 48, TERRAIN, ceiling=True)


def test_a_door_is_opened_in_the_middle_of_a_move_by_a_drag_or_by_a_click(server, page):
    sides = [(tactical_squad(3), (12, 15))], [(tactical_squad(3), (40, 5))]
    ann = seated(page, server, staged(*sides, mission="sector-control", table=BOARD))

    ann.lift((12, 15), (18, 15))
    expect(page.locator(".layer .said")).to_contain_text("opens a door")
    with ann.answering():
        page.mouse.up()
    expect(ann.log).to_contain_text("the door opens")
    assert all(x > 15 for x, _ in ann.places(0))

    with ann.answering():
        ann.press("Undo")
    ann.click_at((12, 15))
    expect(page.locator(".handle")).to_have_count(1)
    with ann.answering():
        ann.click_at((15, 16.5))
    expect(ann.log).to_contain_text("the door opens")
    assert max(x for x, _ in ann.places(0)) == pytest.approx(14.3, abs=0.01)

    with ann.answering():
        ann.drag((12, 18), (17, 18))
    assert all(x > 15 for x, _ in ann.places(0))


def test_a_door_is_shot_at_by_a_click_on_it(server, page):
    sides = [(tactical_squad(3), (12, 15))], [(tactical_squad(3), (40, 5))]
    ann = seated(page, server, staged(*sides, mission="sector-control", table=BOARD))
    with ann.answering():
        ann.press("End the Movement phase")
    ann.click_at((12, 15))
    with ann.answering():
        ann.press("Shoot at other terrain")

    ann.click_at((15, 16.5))

    expect(ann.log).to_contain_text("declares shooting at Door")
