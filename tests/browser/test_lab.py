from playwright.sync_api import expect

from tests.engine.battles import small_setup
from wartable.web.lobby.library import Library


def test_a_run_is_started_from_an_army_stopped_read_and_watched(server, new_page):
    shelf = Library(server.site).armies
    ours, theirs = (shelf.add(army.name, army) for army in small_setup().armies)
    page = new_page(1024, 768)
    page.goto(f"{server.url}/armies/{ours}")

    page.get_by_role("link", name="Test it in the lab").click()
    page.get_by_label("The enemy").select_option(theirs)
    page.get_by_role("spinbutton", name="Battles").fill("5000")
    page.get_by_role("button", name="Start the battles").click()
    expect(page.locator("[data-follow]")).to_contain_text("left")
    page.get_by_role("button", name="Stop").click()

    expect(page.get_by_role("heading", name="Army 0 against Army 1")).to_be_visible()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    expect(page.get_by_role("img", name="Heat maps of where the models of Army 0 died")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 1024
    with page.expect_download() as saving:
        page.get_by_role("link", name="Battles as CSV").click()
    assert len(saving.value.path().read_text().splitlines()) == 1 + page.locator(".battles a").count()

    page.locator(".battles a").first.click()
    expect(page.locator(".tabletop > svg")).to_be_visible()
