import re

import pytest
from playwright.sync_api import expect

from tests.engine import skirmish
from wartable.engine import events
from wartable.web.replay import replay_page

HISTORY = skirmish.history()
CURRENT = "#log [aria-current]"


def first(kind):
    return next(index for index, event in enumerate(HISTORY) if isinstance(event, kind))


@pytest.fixture
def watch(page, tmp_path):
    """Opens the skirmish at an event. The test fails if the page asks for anything but itself."""
    file, requests = tmp_path / "replay.html", []
    page.on("request", lambda request: requests.append(request.url.partition("#")[0]))

    def open_at(event=0, setup=None, history=HISTORY):
        file.write_text(replay_page(setup or skirmish.setup(), history), encoding="utf-8")
        page.goto(f"{file.as_uri()}#event={event}")
        expect(page.locator(CURRENT)).to_have_count(1)

    yield open_at
    assert {url for url in requests if not url.startswith("data:")} == {file.as_uri()}


def on_the_table(page, selector):
    """The centre and size of something drawn, in inches."""
    ground, box = page.locator(".ground").bounding_box(), page.locator(selector).bounding_box()
    inch = ground["width"] / 72
    x, y = box["x"] + box["width"] / 2 - ground["x"], box["y"] + box["height"] / 2 - ground["y"]
    return pytest.approx((x / inch, 48 - y / inch, box["width"] / inch, box["height"] / inch), abs=0.15)


def test_stepping_through_a_battle_keeps_the_log_and_the_table_in_step(page, watch):
    watch()
    expect(page.locator(".model")).to_have_count(0)

    for moment in range(1, page.locator("#log > div").count()):
        page.keyboard.press("ArrowRight")
        assert page.locator(CURRENT).get_attribute("data-moment") == str(moment)

    expect(page.locator(CURRENT)).to_contain_text("Victory for Wardens")
    expect(page.locator(CURRENT)).to_be_in_viewport()
    expect(page.locator("#scores b")).to_have_text(["3 VP", "0 VP"])
    expect(page.locator(".model")).to_have_count(6)
    expect(page.locator(".fallen")).to_have_count(3)


def test_footprints_are_drawn_to_scale_with_north_at_the_top(page, watch):
    watch(first(events.Moved))

    assert on_the_table(page, '[data-model="0"] .base') == (30, 16, 1.26, 1.26)
    assert on_the_table(page, '[data-model="4"] .base') == (40, 10, 1.6, 3)
    assert on_the_table(page, '[data-model="8"] .base') == (50, 40, 3, 4)
    expect(page.locator(".level:visible")).to_have_count(1)


def test_a_step_moves_models_along_their_paths(page, watch):
    page.clock.install(time=0)
    watch(first(events.Moved) - 4)
    page.clock.pause_at(3600)

    page.keyboard.press("ArrowRight")
    page.clock.run_for(375)
    _, midway, *_ = on_the_table(page, '[data-model="0"] .base').expected
    page.clock.run_for(1000)

    assert 11 < midway < 15
    assert on_the_table(page, '[data-model="0"] .base') == (30, 16, 1.26, 1.26)


def test_clicking_the_log_shows_the_shots_and_the_casualties(page, watch):
    watch()

    page.locator("#log").get_by_text("6 shots").click()

    expect(page.locator(".shot")).to_have_count(3)
    expect(page.locator(".casualty")).to_have_count(2)
    expect(page.locator(f'.model[data-unit="{skirmish.RAIDERS}"]')).to_have_count(1)
    expect(page).to_have_url(re.compile(f"#event={first(events.Tested) - 1}$"))


def test_a_link_opens_on_a_blast_with_its_scatter_and_pointing_tells_the_harm(page, watch):
    watch(first(events.AreaCovered))

    page.locator('[data-model="4"]').hover()

    assert on_the_table(page, ".aimed") == (40, 10, 5, 5)
    assert on_the_table(page, ".area") == (41, 10, 5, 5)
    expect(page.get_by_role("tooltip")).to_contain_text("Wounds: 1 of 3")
    expect(page.locator('.marker[data-player="0"]')).to_have_text("1")
    expect(page.locator(f'.label[data-unit="{skirmish.RAIDERS}"]')).to_contain_text("Pinned")


def test_playing_runs_to_the_end_and_stops(page, watch):
    watch(first(events.CombatBegan))

    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play").click()

    expect(page.locator(CURRENT)).to_contain_text("Victory for Wardens", timeout=30_000)
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_the_timeline_and_the_keys_go_from_phase_to_phase(page, watch):
    watch()
    phase = page.locator("#timeline .phases > div").last.bounding_box()

    page.mouse.click(phase["x"] + phase["width"] / 2, phase["y"] + 5)
    expect(page.locator("#moment")).to_contain_text("Round 2 · Wardens · Assault")
    page.keyboard.press("Home")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator("#moment")).to_contain_text("Round 1 · Wardens · Shooting")


def test_the_table_zooms_pans_and_fits_again(page, watch):
    watch()
    whole = page.locator(".ground").bounding_box()

    page.keyboard.press("+")
    zoomed = page.locator(".ground").bounding_box()
    page.mouse.move(500, 400)
    page.mouse.down()
    page.mouse.move(560, 400)
    page.mouse.up()
    panned = page.locator(".ground").bounding_box()
    page.keyboard.press("0")

    assert zoomed["width"] > whole["width"]
    assert panned["x"] - zoomed["x"] == pytest.approx(60, abs=1)
    assert page.locator(".ground").bounding_box() == pytest.approx(whole, abs=1)


def test_a_name_that_looks_like_markup_stays_text(page, watch):
    name = "</script><img src=x onerror=\"document.title='run'\">"
    watch(first(events.Tested), skirmish.setup((name, "Reavers")), skirmish.history(raiders=name))

    page.locator('[data-model="7"]').hover()

    for place in ("#log", "#forces", "#summary", "#scores", ".details"):
        expect(page.locator(place)).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)
    assert page.title().startswith(name)
