import re

from playwright.sync_api import expect

from tests.browser.player import seated
from tests.browser.tactics import answer
from tests.web.staging import maelstrom, on_to
from wartable.engine import events
from wartable.rulesets.audit import audit_record

SEER, SQUAD, THEIR_SEER, THEIR_SQUAD = 0, 1, 4, 5


def test_a_maelstrom_turn_is_played_with_a_stratagem_and_a_psychic_power(server, page):
    ann = seated(page, server, maelstrom({SEER: (12, 12), SQUAD: (12, 15), THEIR_SQUAD: (24, 14)}))
    hand = page.get_by_role("group", name="Army 0: cards").locator("h4")
    expect(hand).to_have_count(3)
    unwanted, *kept = hand.all_inner_texts()

    with ann.answering():
        ann.press(f"Replace {unwanted}")
    expect(hand).to_have_text([*kept, re.compile(".")])
    expect(page.locator(".panel").first).to_contain_text("Command Points1")
    with ann.answering():
        ann.drag((12, 12), (15, 12))
    with ann.answering():
        ann.press("End the Movement phase")
    with ann.answering():
        ann.press("Smite")
    while ann["question"]["rule"] != "Discarding Tactical Objectives" and ann["picture"]["player"] == 0:
        with ann.answering():
            answer(ann)

    (listing,) = server.games.listed()
    record = server.store.load(listing.id).record
    deeds = {type(event) for event in record.events if getattr(event, "unit", None) in (SEER, SQUAD)}
    assert deeds >= {events.Moved, events.WeaponUsed}
    assert audit_record(record) == []
    expect(ann.log).to_contain_text("spends 2 CP on New Orders")
    expect(ann.log).to_contain_text(re.compile(r"manifests? Smite with \d"))
    expect(page.locator("body")).not_to_contain_text(re.compile("Reaction|Heresy|Hull Point"))


def test_a_unit_in_combat_is_not_offered_a_fall_back_as_staying_put(server, page):
    ann = seated(page, server, maelstrom({SQUAD: (12, 15), THEIR_SQUAD: (14, 15)}))
    with ann.answering():
        ann.press("Keep the Command Points")

    ann.click_at((12, 15))
    expect(ann.button("Confirm move")).to_be_visible()
    with ann.answering():
        ann.drag((12, 15), (8, 15))

    expect(ann.log).to_contain_text('moves 4" of 6" [Fall Back]')


def test_one_click_makes_a_unit_fight_while_its_pile_in_is_left_to_a_standing_order(server, page):
    lines = {SEER: (12, 10), THEIR_SEER: (14, 10), SQUAD: (12, 15), THEIR_SQUAD: (14, 15)}
    ann = seated(page, server, on_to(maelstrom(lines), "fight"))
    expect(page.locator("#title")).to_have_text("Choose a unit to fight with")

    ann.click_at((12, 15))

    expect(ann.log).to_contain_text(re.compile(r"Line Squad \(A0\) moves [^\n]*\[Pile In\]"))
