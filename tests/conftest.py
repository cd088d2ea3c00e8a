import pytest

from reader import Reader
from reader.speech.wording import use_language


@pytest.fixture(scope="session")
def auto():
    reader = Reader()
    reader.warm_up()
    return reader


@pytest.fixture(scope="session")
def classic():
    return Reader("classic")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty folder for the user's data."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def english():
    yield
    use_language("en")
