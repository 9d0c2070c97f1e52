import os
from pathlib import Path

import pytest
from hypothesis import settings

# As in the command: numpy's own threads only slow down processes that already fill every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

CORPUS = Path(__file__).parent.parent.parent / "shared" / "corpus"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's figures, which is kept beside the checkout, not in it."""
    if not CORPUS.is_dir():
        pytest.skip("the corpus of real figures is not at ../shared/corpus")
    return CORPUS


@pytest.fixture(autouse=True)
def config_file(tmp_path_factory, monkeypatch):
    """No test reads or writes the configuration of the person who runs it."""
    path = tmp_path_factory.mktemp("config") / "config.toml"
    monkeypatch.setenv("TANGRAM_CONFIG", str(path))
    return path
