import numpy as np
import scipy


def test_the_pinned_blas_survives_a_long_matrix_product():
    """OpenBLAS 0.3.34 overran its stack here, on Windows with AMD's Zen 4 and 5."""
    rows = np.ones((60, 600))
    assert ((2 * rows) @ rows.T == 1200).all()
    assert (scipy.linalg.blas.dgemm(2, rows, rows.T) == 1200).all()
