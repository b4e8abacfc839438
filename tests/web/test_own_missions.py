import html
import re

from tests.rulesets.own_missions.files import EXAMPLE

MARKUP = "<img src=x>"
SPIKED = EXAMPLE.replace("The Pumping Station", f"{MARKUP} Pumps").replace("Each pump", MARKUP)


def upload(http, text):
    return http.post("/missions", files={"file": ("pumps.toml", text.encode())})


def test_an_uploaded_mission_is_offered_and_played_and_its_words_stay_text(http):
    listing = upload(http, SPIKED)
    key = re.search(r"/missions/([\w-]+)/file", listing.text)[1]
    assert http.get(f"/missions/{key}/file").text == SPIKED

    form, lab = http.get("/new", params={"mission": key}), http.get("/lab", params={"army": "space-marines-1000"})
    table = http.post("/new", data={"mission": key, "army": "space-marines-1000", "opponent": "screen"})
    http.post(f"/missions/{key}/delete")

    assert f'value="{key}" checked' in form.text
    assert key not in http.get("/missions").text
    for page in (listing, form, lab, table, http.get("/games"), http.get(table.url)):
        assert page.status_code == 200
        assert f"{html.escape(MARKUP)} Pumps" in page.text
        assert MARKUP not in page.text


def test_a_file_with_a_mistake_is_not_kept(http):
    refusal = upload(http, EXAMPLE.replace("rounds = 4", "rounds = 40"))

    assert refusal.status_code == 400
    assert "pumps.toml: 'rounds' takes a whole number from 1 to 10" in html.unescape(refusal.text)
    assert "Pumping" not in http.get("/missions").text
