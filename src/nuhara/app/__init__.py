"""Entry points: the command line, and the wiring of the window."""

import os

# Our matrices are small, so further BLAS threads only spin, from the moment that numpy loads.
for _variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")
