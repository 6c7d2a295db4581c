import pytest

from games.rules.okiya import solver


@pytest.fixture(scope="session")
def compiled_kernel():
    pytest.importorskip("numba")
    assert solver.kernel.wait()
    return solver.kernel
