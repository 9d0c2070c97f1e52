from tests.importers.conftest import holed, pieces, sample, shape  # noqa: F401 (fixtures)
