import pytest


@pytest.fixture(autouse=True)
def config_file(tmp_path_factory, monkeypatch):
    """No test reads or writes the configuration of the person who runs it."""
    path = tmp_path_factory.mktemp("config") / "config.toml"
    monkeypatch.setenv("TANGRAM_CONFIG", str(path))
    return path
