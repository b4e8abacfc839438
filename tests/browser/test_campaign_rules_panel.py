"""The campaign rules of a battle, beside its table."""

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.web.hosting import ANN, BEN
from wartable import load_army, set_up
from wartable.engine.setup import CampaignRule
from wartable.table.terrain import Table


def test_the_rules_in_force_are_shown_with_typed_names_as_text(server, page):
    rules = [
        CampaignRule("lightning-strike", 0),
        CampaignRule("badly-hurt", 0, "Legion Praetor"),
        CampaignRule("shaken", 1, "<b>Loken</b>"),
        CampaignRule("ancient-domain"),
    ]
    armies = [load_army(name) for name in ("imperial-fists-1000", "sons-of-horus-1000")]
    game = server.new_game(ANN, BEN, setup=set_up(armies, seed=1, table=Table(), campaign_rules=rules))

    Player(page, server.links(game)[0])

    names = ["Lightning Strike", "Badly Hurt", "Shaken: no effect", "Ancient Domain"]
    expect(page.locator(".hand h4")).to_have_text(names)
    page.get_by_role("heading", name="Shaken: no effect").click()
    expect(page.get_by_text("(<b>Loken</b> is not in the army)")).to_be_visible()
