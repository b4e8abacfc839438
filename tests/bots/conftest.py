import pytest

from tests.rulesets.hh2.scene import Scene


@pytest.fixture
def scene():
    return Scene()
