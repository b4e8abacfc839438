"""A club's campaign, run from the organiser's computer and the players' phones."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.test_lobby import press
from wartable.web.campaigns import lobby

TEAMS = {"Loyalists": ("Ann", "Ben", "Cy"), "Traitors": ("Di", "Ed", "Flo")}
PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


def part(page, name, role="region"):
    return page.get_by_role(role, name=name, exact=True)


def act(page, words, button, role="button"):
    """Press a button of the question that has some words, and wait for the page that follows."""
    with page.expect_navigation():
        page.locator("article").filter(has_text=words).get_by_role(role, name=button, exact=True).first.click()


def submit(page, button):
    with page.expect_navigation():
        press(page, button)


def pass_for(page, *names):
    """Post the organiser's forms for some commanders, without the time that loading a page after each would take."""
    for name in names:
        form = page.locator("article").filter(has_text=f"{name}: ").locator("form[action*='/pass?']")
        assert page.request.post(form.evaluate("form => form.action"), max_redirects=0).status == 303


def type_score(page, **scores):
    for name, vp in scores.items():
        page.get_by_label(f"Victory Points of {name}").fill(str(vp))


def fits(phone):
    return phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_three_a_side_go_from_the_set_up_form_to_the_end_of_the_decisive_battle(server, new_page, monkeypatch):
    monkeypatch.setattr(lobby, "secrets", SimpleNamespace(randbits=lambda _: 1))
    desk, phone = new_page(), new_page(expected="status of 400", **PHONE)
    desk.on("dialog", lambda dialog: dialog.accept())

    desk.goto(f"{server.url}/campaigns/new")
    desk.get_by_label("The campaign's name").fill("Thursday nights")
    desk.get_by_label("Character Casualties").check()
    for side, names in TEAMS.items():
        for place, name in enumerate(names, start=1):
            desk.get_by_label(f"{side} {place}: name").fill(name)
    desk.get_by_label("Loyalists 1: own dice").check()
    submit(desk, "Start the campaign")
    anns_link = desk.get_by_label("Link for Ann").input_value()
    press(desk, "Go to the campaign", "link")

    # Ann is told that the others have selected their Stratagems, and loses none of her own ticks.
    phone.goto(anns_link)
    phone.get_by_label("Forced March").check()
    act(desk, "Flo: select", "Pass for them")
    pass_for(desk, "Ben", "Cy", "Di", "Ed")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    press(phone, "Show what is new")
    expect(part(phone, "Awaited")).to_have_count(0)
    assert fits(phone)
    submit(phone, "Confirm")
    expect(part(phone, "Your Stratagems")).to_contain_text("Forced March")

    # Flo is away, and Ben and Cy change opponents.
    desk.reload()
    expect(desk.locator("main")).not_to_contain_text("Forced March")
    desk.get_by_label("Pair 2: Traitors").select_option(label="Flo")
    desk.get_by_label("Flo is").select_option("forfeit")
    submit(desk, "Start the round")
    expect(part(desk, "History")).to_contain_text("Flo forfeits to Ben")
    pass_for(desk, "Cy", "Di", "Ed")
    phone.reload()
    phone.get_by_label("Forced March").check()
    submit(phone, "Confirm")
    phone.get_by_label("The die").fill("3")
    submit(phone, "Enter the roll")

    # Ann types her result in the wrong way round, after a slip that is refused.
    act(phone, "Ann: Forced March", "Type in the result", "link")
    type_score(phone, Ann=2, Di=7000)
    part(phone, "Di's army").get_by_label("Unique characters").fill("Horus")
    submit(phone, "Enter the result")
    expect(phone.get_by_role("alert")).to_contain_text("from 0 to 999")
    assert fits(phone)
    type_score(phone, Di=7)
    submit(phone, "Enter the result")
    desk.reload()
    act(desk, "Cy v Ed", "Type in the result", "link")
    type_score(desk, Cy=1, Ed=4)
    submit(desk, "Enter the result")
    expect(part(desk, "History")).to_contain_text("The round goes to Traitors.")

    part(desk, "Round 1", "article").get_by_text("Correct an entry").click()
    desk.locator(".entry").filter(has_text="Di beat Ann 7-2").get_by_role("link", name="Correct").click()
    type_score(desk, Ann=7, Di=2)
    submit(desk, "Change it")
    expect(desk.locator("main")).to_contain_text("Becomes: Ann beat Di 7-2")
    submit(desk, "Make the correction")
    expect(part(desk, "History")).to_contain_text("The round goes to Loyalists.")
    expect(part(desk, "Corrections")).to_contain_text("Round 1: Ann v Di")
    expect(part(desk, "History")).to_contain_text("Di's Horus fell")

    phone.reload()
    phone.get_by_role("radio", name="Ann").check()
    submit(phone, "Confirm")
    phone.get_by_label("The die").fill("6")
    submit(phone, "Enter the roll")
    expect(part(phone, "History")).to_contain_text("Ann Seizes the Moment")

    desk.reload()
    desk.get_by_label("One multi-player battle").check()
    submit(desk, "Confirm")
    for side, names in TEAMS.items():
        for name in names:
            desk.locator("article").filter(has_text=f"{side}: who is there").get_by_label(name).check()
        act(desk, f"{side}: who is there", "Confirm")
    pass_for(desk, *TEAMS["Loyalists"])
    phone.reload()
    phone.get_by_role("radio").first.check()
    submit(phone, "Confirm")
    act(phone, "Ann, Ben and Cy v Di, Ed and Flo", "Type in the result", "link")
    phone.get_by_label("Ann, Ben and Cy, outright").check()
    submit(phone, "Enter the result")

    assert fits(phone)
    desk.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    for page in (phone, desk):
        expect(page.locator(".verdict")).to_have_text("The Decisive Battle, and the campaign, go to Loyalists.")
