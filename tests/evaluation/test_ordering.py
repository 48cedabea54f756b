import pytest

from compend.evaluation.ordering import kendall_tau, neighbours_kept


@pytest.mark.parametrize(
    ("path", "tau", "neighbours"),
    [([0, 1, 2, 3], 1, 1), ([3, 2, 1, 0], -1, 0), ([2, 3, 0, 1], -1 / 3, 2 / 3)],
)
def test_the_measures(path, tau, neighbours):
    assert (kendall_tau(path), neighbours_kept(path)) == pytest.approx((tau, neighbours))
