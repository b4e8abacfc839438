from playwright.sync_api import expect

from tests.browser.player import Player, seated, seated_apart
from tests.browser.tactics import play_on
from tests.rulesets.hh2.troops import gun, squad, tactical_squad
from tests.web.staging import AGAINST_THE_BOT, on_to, staged
from wartable.engine import events
from wartable.rulesets.audit import audit_record

HOSTILE = "<img src=x onerror=alert(1)>"


def test_a_small_battle_is_played_against_the_bot_to_its_end_with_the_mouse(server, page):
    game = server.new_game()
    ann = Player(page, server.links(game)[0])

    play_on(ann)

    record = server.games.public_record(game)
    own_units = {unit for unit, card in enumerate(ann.cards["units"]) if card["player"] == 0}
    deeds = {type(event) for event in record.events if getattr(event, "unit", None) in own_units}
    assert deeds >= {events.Moved, events.WeaponUsed}
    assert audit_record(record) == []
    expect(page.locator("#tag")).to_have_text(
        {(): "Draw", (0,): "Victory", (1,): "Defeat"}[tuple(ann["outcome"]["winners"])]
    )
    expect(page.locator("#scores b")).to_have_text([f"{vp} VP" for vp in record.checkpoint.state.outcome.vp])


def test_the_bots_turn_is_played_scene_by_scene_and_can_be_skipped(server, page):
    ann = seated(page, server, on_to(staged(players=AGAINST_THE_BOT), "shooting"), speed=0.001)
    ann.set_option("Decline every Reaction")

    ann.press("End the Shooting phase")
    expect(page.locator("#dock")).to_have_attribute("data-mood", "telling")
    expect(ann.log).not_to_contain_text("Round 2")
    ann.press("Skip")

    expect(page.locator("#moment")).to_contain_text("Round 2")
    expect(page.locator("#dock")).to_have_attribute("data-mood", "asking")


def test_the_bot_finishes_a_phase_for_a_player(server, page):
    ann = seated(page, server, staged(), declining=True)

    ann.press("Finish for me")

    expect(page.locator("#title")).to_have_text("Nominate a unit to shoot")


def test_an_umpire_action_is_carried_out_once_the_opponent_agrees(server, new_page):
    ann, ben = seated_apart(new_page, server, staged())
    form = ann.page.locator("#umpire")
    ann.page.get_by_role("button", name="Umpire").click()
    form.get_by_label("Action").select_option("Remove a model")
    form.get_by_role("button", name="Point it out").click()
    ann.click_at((27, 18))
    form.get_by_label("Why").fill("a house rule")

    for reply, left in (("Refuse", 6), ("Agree", 5)):
        form.get_by_role("button", name="Propose").click()
        expect(ann.page.locator("#proposals button")).to_have_text(["Withdraw"])
        expect(ben.page.locator("#proposals")).to_contain_text("a house rule")
        expect(ben.page.locator(".model")).to_have_count(6)
        ben.page.get_by_role("button", name=reply).click()
        expect(ann.page.locator("#proposals")).to_be_empty()
        expect(ann.page.locator(".model")).to_have_count(left)

    assert ann.places(1) == [(27, 15), (27, 16.5)]
    expect(ben.log).to_contain_text("a house rule")


def test_a_player_concedes_while_a_spectator_watches(server, new_page):
    links = server.links(server.import_game(staged()))
    ann, spectator = Player(new_page(), links[0]), Player(new_page(), links[-1])
    expect(spectator.page.locator("#tag")).to_have_text("Spectating")
    expect(spectator.page.locator("#dock button:visible")).to_have_count(0)

    ann.page.locator("#settings").click()
    ann.page.get_by_role("button", name="Concede…").click()
    ann.page.get_by_role("button", name="Yes,").click()

    expect(ann.page.locator("#tag")).to_have_text("Defeat")
    expect(spectator.page.locator("#title")).to_contain_text("Crushing victory for Second")


def test_hostile_names_stay_text(server, new_page):
    ours = [(squad(1, gun("Assault 9", name=HOSTILE), name=HOSTILE), (12, 15))]
    game = staged(
        ours, [(tactical_squad(W=9, name=HOSTILE), (27, 15))], (HOSTILE, HOSTILE), (HOSTILE, f"</title>{HOSTILE}")
    )
    page = new_page()
    ann = seated(page, server, on_to(game, "shooting"), declining=True)

    page.mouse.click(*ann.on_screen((12, 15)), button="right")
    ann.click_at((12, 15))
    expect(page.locator(".model.target")).to_have_count(1)
    ann.point_at((27, 15))
    expect(page.get_by_role("tooltip").locator("table")).to_contain_text(HOSTILE)
    page.get_by_role("button", name="Umpire").click()
    page.get_by_label("Why").fill(HOSTILE)
    page.get_by_role("button", name="Propose").click()

    for part in ("#title", "#moment", "#scores", "#panels", "#log", "#forces", "#unit-card", "#umpire", "#proposals"):
        expect(page.locator(part)).to_contain_text(HOSTILE)
    assert f"</title>{HOSTILE}" in page.title()
    expect(page.locator("img")).to_have_count(0)
