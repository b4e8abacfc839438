from playwright.sync_api import expect


def test_on_a_phone_a_typed_profile_is_answered_and_its_address_asks_the_same(server, new_page):
    page = new_page(390, 844)
    page.goto(f"{server.url}/odds")
    target, verdict = page.get_by_label("Target", exact=True), page.locator(".verdict").first
    before = verdict.inner_text()

    target.get_by_label("Target's army").select_option(label="Type or alter its profiles")
    target.get_by_label("Unit's name").fill("<i>Ogryn</i>")
    for toughness in target.get_by_label("T", exact=True).all():
        toughness.fill("6")
    page.get_by_label("Inches apart").click()

    expect(page.locator("#answer h1")).to_contain_text("against <i>Ogryn</i>")
    expect(page.get_by_role("cell", name="6+", exact=True).first).to_be_visible()
    page.wait_for_function("!document.body.classList.contains('asking')")
    assert verdict.inner_text() != before
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    friend = new_page()
    friend.goto(page.url)
    expect(friend.locator(".verdict").first).to_have_text(verdict.inner_text())
