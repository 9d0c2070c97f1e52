"""The `tangram` command: one file a command, and the only place that prints or exits."""

import os

# Our matrices are tiny and our cores are busy with figures, so numpy's threads would only delay.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
