"""The `tangram` command: one file a command, and the only place that prints or exits."""

import os

# Our matrices are tiny and each core already has its own figures, so threads would slow numpy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
