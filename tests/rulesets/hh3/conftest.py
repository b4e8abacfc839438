import pytest

from tests.rulesets.hh3.scene import Scene


@pytest.fixture
def scene():
    """A scene whose scripted dice and answers must all have been used by the end of the test."""
    scene = Scene()
    yield scene
    scene.assert_all_used()
