import re


def test_the_version_names_the_release_and_its_source(wartable):
    status, out, _ = wartable("--version")

    assert status == 0
    assert re.fullmatch(r"wartable \d+\.\d+\.\d+\+[0-9a-f]{8}\n", out)
