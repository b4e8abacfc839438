"""The lobby, used as a player would use it."""

import re

from playwright.sync_api import expect

from tests.web.pages import ROSTER
from wartable.rulesets.armies import army_in

HOSTILE = """</script><img src=x onerror=alert(1)>'"{{7*7}}"""


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def drop(page, name, text):
    """Drag a file from the desktop on to the page."""
    page.wait_for_load_state()
    transfer = page.evaluate_handle(
        "([name, text]) => { const t = new DataTransfer(); t.items.add(new File([text], name)); return t; }",
        [name, text],
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": transfer})


def downloaded(page, link):
    with page.expect_download() as download:
        press(page, link, "link")
    return download.value.path()


def expect_a_battle(page, *armies):
    for army in armies:
        expect(page.locator("#scores")).to_contain_text(army)


def test_a_first_battle_is_one_click_away_and_a_double_click_starts_only_one(server, page):
    page.goto(server.url)

    page.get_by_role("button", name="Play Sons of Horus").first.dblclick()

    expect_a_battle(page, "Sons of Horus", "Imperial Fists")
    expect(page.locator("#finish")).to_be_enabled()
    assert len(server.games.listed()) == 1


def test_a_roster_is_uploaded_read_printed_and_played(server, page):
    page.goto(server.url)

    page.set_input_files("[type=file]", ROSTER)

    expect(page.locator(".unit-card")).to_contain_text("Line Squad")
    expect(page.locator(".notice.warn")).to_contain_text("Marching Song")
    page.emulate_media(media="print")
    expect(page.locator(".unit-card")).to_be_visible()
    expect(page.locator("nav:visible, button:visible, .button:visible")).to_have_count(0)
    page.emulate_media(media="screen")

    press(page, "Play this army", "link")
    page.wait_for_url("**/new?*")
    page.get_by_label("The enemy", exact=True).select_option("sons-of-horus-1000")
    expect(page.locator("#enemy-review a")).to_have_attribute("href", "/armies/sons-of-horus-1000")
    page.get_by_text("The Heart of Battle").click()
    press(page, "Start the battle")

    expect_a_battle(page, "Patrol", "Sons of Horus")
    expect(page.locator("h1")).to_have_text("The Heart of Battle")


def test_a_shuffled_table_is_still_there_after_a_reload(server, page):
    page.goto(f"{server.url}/new?layout=1000000")

    press(page, "Shuffle")
    page.wait_for_url(re.compile(r"layout=\d{1,6}&"))
    shuffled = page.input_value("[name=layout]")
    page.reload()

    assert page.input_value("[name=layout]") == shuffled


def test_a_starter_unit_is_copied_altered_and_saved_as_an_army_file(server, page):
    page.goto(f"{server.url}/armies/new")
    page.get_by_text("First Tactical Squad").click()
    page.get_by_label("The army's name").fill("Mine")
    press(page, "Make the army")

    press(page, "Edit", "link")
    troopers = page.locator("#model-1")
    troopers.get_by_label("Models").fill("14")
    press(troopers, "Remove Bolt pistol")
    troopers.get_by_label("Add a weapon").fill("Chainsword")
    troopers.get_by_label("Add a weapon").last.fill("Plasma gun")
    page.keyboard.press("Enter")

    army = army_in(downloaded(page, "Save as an army file").read_bytes(), "the file")
    model = army.units[0].models[1]
    assert (army.name, model.count) == ("Mine", 14)
    assert [weapon.name for weapon in model.weapons] == ["Bolter", "Chainsword", "Plasma gun"]


def test_a_saved_game_is_exported_deleted_imported_replayed_and_resumed(server, page):
    server.new_game()
    page.goto(f"{server.url}/games")
    exported = downloaded(page, "Export")

    page.once("dialog", lambda question: question.dismiss())
    press(page, "Delete")
    assert len(server.games.listed()) == 1
    page.once("dialog", lambda question: question.accept())
    press(page, "Delete")
    expect(page.get_by_text("No games yet")).to_be_visible()

    drop(page, "mine.record", exported.read_text(encoding="utf-8"))
    expect(page.get_by_role("link", name="Take this seat")).to_be_visible()
    press(page, "Games", "link")
    press(page, "Replay", "link")
    expect(page.locator("#log")).to_contain_text("played by Ann")
    page.go_back()
    press(page, "Resume", "link")
    expect_a_battle(page, "Army 0", "Army 1")


def test_hostile_names_stay_text_on_every_page(server, page):
    def expect_only_text():
        expect(page.locator("body")).to_contain_text(HOSTILE)
        assert page.locator("img[src=x]").count() == 0

    escaped = HOSTILE.replace("<", "&lt;").replace('"', "&quot;")
    page.goto(server.url)
    drop(page, "a.ros", re.sub("Patrol|Line Squad|Trooper|Rifle|Marching Song", escaped, ROSTER.read_text()))
    expect_only_text()
    army = page.url
    for address in (f"{army}/units/0", f"{army}/details", f"{army}/units", f"{server.url}/armies"):
        page.goto(address)
        expect_only_text()

    page.goto(army)
    press(page, "Play this army", "link")
    page.get_by_label("Your name").fill(HOSTILE)
    page.get_by_text("A friend").click()
    press(page, "Edit the terrain")
    page.get_by_label("The table's name").fill(HOSTILE)
    press(page, "Save and play")
    expect(page.get_by_label("Your name")).to_have_value(HOSTILE)
    expect_only_text()
    press(page, "Start the battle")
    expect(page.get_by_text("Spectators")).to_be_visible()
    expect_only_text()

    seat = page.get_by_label("Link").first.input_value()
    for address in (seat, f"{seat}/replay", server.url, f"{server.url}/games", f"{server.url}/tables"):
        page.goto(address)
        expect_only_text()
    press(page, "Edit", "link")
    expect(page.get_by_label("The table's name")).to_have_value(HOSTILE)
    expect(page.locator("#tabletop .piece").first).to_be_visible()


def test_the_points_of_a_built_in_unit_follow_its_options(server, page):
    page.goto(server.url)
    for link in ("Armies", "Pick a Titan", "Secutarii Cohort"):
        press(page, link, "link")

    page.get_by_label("Models").select_option("15")
    page.get_by_label("Rad grenades").select_option("yes")

    expect(page.locator("output")).to_have_text("270")
    press(page, "Make the army")
    expect(page.locator(".unit-card .cost")).to_contain_text("270")
