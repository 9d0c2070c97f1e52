from pathlib import Path

import pytest

CORPUS = Path(__file__).parent.parent.parent / "shared" / "corpus"


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's figures, which is kept beside the checkout, not in it."""
    if not CORPUS.is_dir():
        pytest.skip("the corpus of real figures is not at ../shared/corpus")
    return CORPUS
