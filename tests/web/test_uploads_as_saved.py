import pytest

from tests.test_files_as_saved import ARMY, FORMS, MISSION, TABLE
from tests.web.pages import upload


@pytest.mark.parametrize(
    ("shelf", "text", "name"),
    [("armies", ARMY, "Line company"), ("tables", TABLE, "Dépôt"), ("missions", MISSION, "Pumps")],
    ids=["army", "table", "mission"],
)
def test_an_upload_is_read_as_windows_saved_it(http, shelf, text, name):
    content = FORMS["curly quotes in a code page"](text.replace("\n", "\r\n"))

    assert upload(http, f"/{shelf}", "Dépôt.txt", content).is_success
    assert name in http.get(f"/{shelf}").text


def test_an_upload_on_the_wrong_page_says_what_it_is(http):
    assert "an army file, not a table file" in upload(http, "/tables", "mine", ARMY).text
