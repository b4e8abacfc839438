import pytest
from playwright.sync_api import expect

from tests.browser.player import seated, seated_apart
from tests.rulesets.hh2.firing_range import flamer
from tests.rulesets.hh2.troops import gun, squad, tactical_squad
from tests.web.staging import on_to, staged

OURS, THEIRS = (12, 15), (27, 15)
STEADY = [(tactical_squad(3, W=5, Ld=10), THEIRS)]


def shooting(server, page, ours=None, theirs=STEADY, **options):
    """Ann has selected her unit. The enemy declines every Reaction."""
    ann = seated(page, server, on_to(staged(ours, theirs), "shooting"), declining=True, **options)
    ann.click_at(OURS)
    expect(page.locator(".model.target").first).to_be_visible()
    return ann


def test_a_target_shows_its_exact_odds_and_another_unit_why_it_is_none(server, page):
    ann = shooting(server, page, theirs=[(tactical_squad(3), THEIRS), (tactical_squad(), (39, 2))])
    card = page.get_by_role("tooltip")

    ann.point_at(THEIRS)
    expect(card.locator(".figures")).to_contain_text("0.3slain")
    expect(card.locator(".chart > div")).to_have_text(["70%0", "26%1", "3%2"])

    ann.point_at((39, 2))
    expect(card.locator(".fault b")).to_have_text("Check Range")
    expect(page.locator(".model.target")).to_have_count(3)


def test_a_charge_shows_its_chance_and_is_declared_by_a_click(server, page):
    ann = seated(page, server, on_to(staged(theirs=[(squad(3, W=5), (20, 15))]), "assault"), declining=True)

    ann.point_at((20, 15))
    expect(page.get_by_role("tooltip")).to_contain_text('58%to charge 7"')
    ann.click_at((20, 15))

    expect(ann.log).to_contain_text("declares a charge")


def test_a_finger_sees_the_odds_before_it_shoots(server, new_page):
    tablet = new_page(1024, 768, has_touch=True)
    ann = shooting(server, tablet)

    tablet.touchscreen.tap(*ann.on_screen(THEIRS))
    expect(tablet.get_by_role("tooltip")).to_contain_text("Tap it again")
    expect(ann.log).not_to_contain_text("declares shooting")
    tablet.touchscreen.tap(*ann.on_screen(THEIRS))

    expect(ann.log).to_contain_text("Bolter: 3 shots")


def test_a_blast_marker_is_placed_by_hand(server, page):
    ann = shooting(server, page, [(squad(1, gun("Assault 1, Blast")), OURS)])
    ann.click_at(THEIRS)
    expect(page.locator("#title")).to_contain_text("Place the Blast marker")

    ann.click_at((20, 30))
    expect(page.locator(".toast")).to_contain_text("hole must be over a model")
    ann.point_at((27, 16.5))
    expect(page.locator("#hint")).to_have_text("It covers 3 models.")
    ann.click_at((27, 16.5))

    expect(ann.log).to_contain_text("Scatter")


def test_a_template_is_aimed_by_hand(server, page):
    ann = shooting(server, page, [(squad(1, flamer()), OURS)], [(squad(1, W=5), (17, 15))])
    ann.click_at((17, 15))
    expect(page.locator("#title")).to_contain_text("Aim the template")

    ann.point_at((12, 25))
    expect(page.locator("#hint")).to_contain_text("would cover 0")
    ann.click_at((22, 15.3))

    expect(ann.log).to_contain_text("Roll To Wound")


def test_typed_dice_are_the_ones_that_count(server, page):
    ann = shooting(server, page)
    ann.set_option("Throw my own dice")
    ann.click_at(OURS)
    ann.click_at(THEIRS)

    expect(page.locator("#title")).to_have_text("Throw 3D6: hit")
    page.keyboard.type("6193")
    page.keyboard.press("Backspace")
    expect(ann.button("Confirm")).to_be_disabled()
    ann.press("5")
    ann.press("Confirm")
    expect(page.locator("#title")).to_have_text("Throw 2D6: wound")
    ann.press("Throw for me")

    hits = ann.log.locator("p", has_text="Roll To Hit")
    expect(hits.locator(".die")).to_have_text(["6", "5"])
    expect(hits.locator(".failed-die")).to_have_text(["1"])
    expect(ann.log).to_contain_text("Roll To Wound")


@pytest.mark.parametrize("at_one_screen", [False, True])
def test_a_reaction_is_put_to_the_other_player(server, new_page, at_one_screen):
    game = on_to(staged([(tactical_squad(3, W=5, Ld=10), OURS)], STEADY), "shooting")
    ann, ben = (
        [seated(new_page(), server, game, one_screen=True)] * 2
        if at_one_screen
        else seated_apart(new_page, server, game)
    )

    ann.click_at(OURS)
    ann.click_at(THEIRS)

    expect(ben.page.locator("#dock[data-mood=reacting] #title")).to_contain_text("React to")
    if at_one_screen:
        expect(ben.page.locator("#tag")).to_have_text("Second · Reactions")
    else:
        expect(ann.page.locator("#title")).to_have_text("Waiting for Second")
        expect(ann.page.locator("#options button")).to_have_count(0)
    ben.press("Return Fire")

    for player in (ann, ben):
        expect(player.log.locator("p", has_text="Bolter: 3 shots")).to_have_count(2)
        expect(player.log).to_contain_text("Return Fire")
