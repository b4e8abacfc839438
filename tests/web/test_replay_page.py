import base64
import json
import re

from tests.engine import skirmish
from wartable.web.replay import replay_page

MARKUP = "</script><!--<img src=x>"


def embedded(page, kind):
    return json.loads(re.search(f'<script[^>]* type="{kind}">(.*?)</script>', page, re.DOTALL)[1])


def test_names_never_reach_the_page_as_markup_and_come_out_of_its_json_whole():
    page = replay_page(skirmish.setup((MARKUP, "Reavers")), skirmish.history(raiders=MARKUP))
    cards = embedded(page, "application/json")["cards"]

    assert "<img" not in page
    assert "<!--" not in page
    assert cards["armies"][0] == cards["units"][skirmish.RAIDERS]["name"] == MARKUP


def test_the_page_carries_every_module_that_it_imports():
    modules = embedded(replay_page(skirmish.setup(), skirmish.history()), "importmap")["imports"]
    sources = [base64.b64decode(url.removeprefix("data:text/javascript;base64,")).decode() for url in modules.values()]
    imported = {name for source in sources for name in re.findall(r'^import .*"(.+)";', source, re.MULTILINE)}

    assert imported == modules.keys() - {"wartable/replay/main.js"}
