import pytest
from playwright.sync_api import expect

from tests.browser.player import seated
from tests.rulesets.hh2.troops import BOLTER, tactical_squad, vehicle
from tests.web.staging import staged

FAR_OFF = [(tactical_squad(3), (36, 5))]
START = [(12, 15), (12, 16.5), (12, 18)]


def near(points):
    return [pytest.approx(point, abs=0.15) for point in points]


@pytest.fixture
def ann(server, page):
    """She has a unit that can move without provoking a Reaction."""
    return seated(page, server, staged(theirs=FAR_OFF))


def test_a_dragged_unit_shows_its_path_and_keeps_its_formation_and_undo_brings_it_back(ann):
    ann.lift((12, 15), (16, 15))
    expect(ann.page.locator(".layer .said")).to_contain_text('4" of 7"')
    expect(ann.page.locator(".way")).to_have_count(3)
    expect(ann.page.locator(".reach")).to_have_count(2)

    with ann.answering():
        ann.page.mouse.up()
    assert ann.places(0) == near([(16, 15), (16, 16.5), (16, 18)])
    expect(ann.log).to_contain_text('moves 4"')

    with ann.answering():
        ann.press("Undo")
    assert ann.places(0) == START
    expect(ann.log).not_to_contain_text('moves 4"')
    expect(ann.button("Undo")).to_be_disabled()


def test_a_long_drag_is_a_run(ann):
    ann.lift((12, 15), (22, 15))

    expect(ann.page.locator(".layer .said")).to_contain_text("Run · no shooting")


def test_an_illegal_drop_is_refused_with_its_rule_and_can_be_mended(ann):
    revision = ann["revision"]
    ann.click_at((12, 18))
    ann.press("By model")

    ann.drag((12, 18), (12, 23))
    expect(ann.page.locator("#hint .fault b")).to_have_text("Unit Coherency")
    expect(ann.page.locator(".stray")).to_have_count(1)
    ann.press("Confirm move")
    expect(ann.page.locator(".toast")).to_contain_text("Unit Coherency")
    assert ann["revision"] == revision

    ann.drag((12, 23), (13.5, 18))
    expect(ann.page.locator("#hint .fault")).to_have_count(0)
    with ann.answering():
        ann.press("Confirm move")
    assert ann.places(0) == near([*START[:2], (13.5, 18)])


def test_a_hull_is_tried_in_a_place_and_turned_before_it_is_confirmed(server, page):
    ann = seated(page, server, staged([(vehicle(BOLTER), (12, 15))], FAR_OFF))
    ann.click_at((12, 15))
    expect(ann.button("Stay put")).to_be_visible()
    ann.click_at((17, 15))
    expect(ann.button("Confirm move")).to_be_visible()
    drawn = page.locator(".ghosts .model > g").first.get_attribute("transform")

    with ann.answering():
        ann.press("Turn left")
        page.keyboard.type("qq\n")

    facing = (45 - float(drawn.removeprefix("rotate(").removesuffix(")"))) % 360
    assert ann["picture"]["units"][0]["models"][0]["position"] == pytest.approx([17, 15, 0, facing], abs=0.15)


def test_a_unit_climbs_to_the_floor_that_is_chosen(server, page):
    ann = seated(page, server, staged([(tactical_squad(), (29, 25))], [(tactical_squad(), (10, 15))]))
    ann.click_at((29, 25))

    ann.press('▲ 3"')
    with ann.answering():
        ann.press("Confirm move")

    expect(page.locator(".model.upstairs")).to_have_count(1)


def test_the_ruler_measures_between_bases_and_moves_nothing(ann):
    ann.page.locator("#ruler").click()

    ann.drag((12, 15), (36, 5))

    expect(ann.page.locator(".tape")).to_have_text('25"')
    assert ann.places(0) == START


def test_sight_dims_what_a_unit_cannot_see(server, page):
    hidden, seen = (tactical_squad(), (9, 6)), (tactical_squad(), (3, 20))
    ann = seated(page, server, staged([(tactical_squad(), (3, 6))], [hidden, seen]))

    page.locator("#sight").click()
    ann.click_at((3, 6))

    expect(page.locator(".model.unseen")).to_have_attribute("data-model", "1")
    expect(page.locator(".sightline")).to_have_count(1)


def test_a_suggestion_is_only_shown_until_it_is_accepted(ann):
    revision = ann["revision"]

    ann.press("Suggest")
    expect(ann.page.locator(".ghosts .model")).to_have_count(3)
    assert ann["revision"] == revision

    with ann.answering():
        ann.page.keyboard.press("Enter")
    assert ann.places(0) != START


def test_a_double_click_ends_one_phase_only(server, page):
    ann = seated(page, server, staged())
    end = ann.button("End the Movement phase")
    end.hover()

    with ann.answering():
        page.mouse.down()
        page.mouse.up()
    expect(ann.button("End the Shooting phase")).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    page.mouse.click(*ann.on_screen((12, 15)))
    expect(page.locator(".model.target")).to_have_count(3)


def test_a_finger_drags_a_unit(server, new_page):
    tablet = new_page(1024, 768, has_touch=True)
    ann = seated(tablet, server, staged(theirs=FAR_OFF))
    screen = tablet.context.new_cdp_session(tablet)

    with ann.answering():
        for kind, *points in (
            ("touchStart", (12, 15)),
            ("touchMove", (14, 15)),
            ("touchMove", (16, 15)),
            ("touchEnd",),
        ):
            touches = [dict(zip("xy", ann.on_screen(point), strict=True)) for point in points]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    assert ann.places(0)[0] == pytest.approx((16, 15), abs=0.15)
