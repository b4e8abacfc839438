import pytest

MARINES = {"army": "space-marines-1000"}


@pytest.mark.parametrize("path", ["/new", "/lab"])
def test_battlezones_are_offered_only_for_a_ruleset_that_has_them(http, path):
    assert 'value="fire-and-fury"' in http.get(path, params=MARINES).text
    assert "fire-and-fury" not in http.get(path, params={"army": "sons-of-horus-1000"}).text
    assert http.post(path, data=MARINES | {"battlezone": "drizzle"}).status_code == 400


def test_the_table_names_the_battlezone_that_was_chosen(http):
    chosen = MARINES | {"mission": "no-mercy", "battlezone": "fire-and-fury", "opponent": "screen"}

    assert "No Mercy (Fire and Fury)" in http.post("/new", data=chosen).text
