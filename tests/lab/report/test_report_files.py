import csv
import io
import re
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from tests.lab.report.books import BATCH, OURS, THEIRS, battle, listed, run_of
from wartable.lab.comparison import paired_batches
from wartable.lab.report.page import report_page
from wartable.lab.report.spreadsheets import battles_csv, units_csv

ODD_NAMES = ("$5 or $\\frac{", "<script>x</script>", "\N{CJK UNIFIED IDEOGRAPH-6226}士", "=1+1", "@Horde", '-"A", b')
ODD_BATCH = replace(BATCH, armies=(listed("_Wardens", OURS, rules=["Teleport Dance"]), listed("+Reavers", THEIRS)))


class Read(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(page)
        self.drawn = [text for tag, text in self.texts if tag == "text"]
        self.words = " ".join(" ".join(text for tag, text in self.texts if tag != "style").split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append((self.lasttag, data))


def command(batch, number):
    return f"watch <{batch}> {number}"


def rows(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.fixture
def run(tmp_path):
    results = [battle(0, names=ODD_NAMES), battle(1, names=ODD_NAMES), ODD_BATCH.failed(2, "<b>it broke")]
    return run_of(tmp_path, results, batches=[ODD_BATCH])


@pytest.fixture
def comparison(tmp_path):
    changed = listed("Wardens", ("Lancers", *OURS[1:]))
    first = [battle(n, won=False) for n in range(10)]
    second = [battle(n, won=n < 9, names=("Lancers", *OURS[1:], *THEIRS)) for n in range(10)]
    batches = paired_batches((BATCH.armies[0], changed), [BATCH.armies[1]], BATCH)
    return run_of(tmp_path, first, second, batches=batches, names=("lists/old.toml", "lists/new.toml", "reavers"))


@pytest.mark.filterwarnings("error")
def test_the_page_stands_alone_keeps_names_as_text_and_hides_nothing(run):
    page = Read(report_page(run, command))

    assert {*ODD_NAMES, "_Wardens"} <= set(page.drawn)
    assert not {"script", "img"} & {tag for tag, _ in page.tags}
    links = [value for _, has in page.tags for name, value in has.items() if re.search("href|src", name)]
    assert all(link.startswith(("#", "data:")) for link in links)
    assert [bool(has["aria-label"]) for tag, has in page.tags if tag == "figure"] == [True] * 7
    assert f"{ODD_BATCH.setup(2).seed} <b>it broke watch <0> 2" in page.words
    for words in ("50% 95% interval", "not experts", "Not applied, or not in full: Teleport Dance", "watch <0> 1"):
        assert words in page.words


def test_a_run_in_which_every_battle_failed_has_no_win_rate(tmp_path):
    words = Read(report_page(run_of(tmp_path, [BATCH.failed(0, "it broke")]), command)).words

    assert "1 battle failed" in words
    assert "%" not in words


def test_a_comparison_gives_the_change_and_the_units_that_differ(comparison):
    words = Read(report_page(comparison, command)).words

    assert "+90 95% interval" in words
    assert "The better list here is new.toml" in words
    assert re.findall(r"(\w+) \(differs\)", words) == ["Gunners", "Lancers"]
    assert "watch <1> 9" in words


def test_each_battle_has_a_row(run):
    won, lost, failed = rows(battles_csv(run))

    assert list(won.values()) == [
        *("0", "1000", "take-and-hold", "Long Edges", "2"),
        *("_Wardens", "'+Reavers", "2", "1", "_Wardens", "_Wardens", "1.0", ""),
    ]
    assert (lost["winner"], lost["result"]) == ("'+Reavers", "0.0")
    assert (failed["result"], failed["vp_1"], failed["failure"]) == ("", "", "<b>it broke")


def test_each_unit_has_a_row_and_no_name_is_a_formula(run):
    units = rows(units_csv(run))

    assert [row["unit"] for row in units] == [*ODD_NAMES[:3], "'=1+1", "'@Horde", '\'-"A", b'] * 2
    assert [float(units[0][column]) for column in ("wounds_dealt", "points_dealt", "points_taken")] == [8, 80, 60]
    assert [row["destroyed_in_round"] for row in units[:2]] == ["", "2"]


def test_the_rows_of_a_comparison_say_which_list_fought(comparison):
    assert [(row["list"], row["opponent"]) for row in rows(battles_csv(comparison))[9:11]] == [("1", "1"), ("2", "1")]
