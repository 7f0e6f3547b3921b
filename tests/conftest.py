import shutil

import pytest

import prepkit


@pytest.fixture(scope="session")
def region():
    return prepkit.roll("heron")


@pytest.fixture(scope="session")
def kit(region, tmp_path_factory):
    """The default kit, printed once. Tests must not change it."""
    folder = prepkit.save(region, tmp_path_factory.mktemp("kit") / "vale")
    prepkit.build(folder)
    return folder


@pytest.fixture
def printed(kit, tmp_path):
    return shutil.copytree(kit, tmp_path / "printed")


@pytest.fixture
def saved(region, tmp_path):
    return prepkit.save(region, tmp_path / "vale")


@pytest.fixture
def small(tmp_path):
    return prepkit.save(prepkit.roll("wren", "5x5"), tmp_path / "small")
