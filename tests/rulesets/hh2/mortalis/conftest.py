import pytest


@pytest.fixture
def scene(scene):
    """A scene in a Zone Mortalis with a Ceiling. Its walls and doors are the `terrain` that a test gives it."""
    scene.mission, scene.ceiling = "sector-control", True
    return scene
