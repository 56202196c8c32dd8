import numpy as np
import pytest
from scipy import signal, stats

from nuhara.analysis.bayes import diagnostics
from nuhara.analysis.bayes.comparison import leave_one_out, score
from nuhara.analysis.bayes.model import Effect, HalfNormal, Model
from nuhara.analysis.bayes.sampler import fit

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")


def chains(correlation, length=2000):
    return signal.lfilter([1], [1, -correlation], np.random.default_rng(3).normal(size=(4, length)))


def mean_only(y):
    return Model("normal", y, [Effect.single("mean", np.ones(y.size), 10)], HalfNormal("sd", 5))


@pytest.mark.parametrize("drift", [0, 1])
@pytest.mark.parametrize("correlation", [0, 0.8])
def test_r_hat_and_effective_draws_match_arviz(correlation, drift):
    import arviz

    draws = chains(correlation) + drift * np.arange(4)[:, None]
    assert diagnostics.r_hat(draws) == pytest.approx(arviz.rhat(draws))
    assert diagnostics.effective_draws(draws) == pytest.approx(arviz.ess(draws), rel=0.02)


def test_geweke_notices_a_start_that_has_not_settled():
    assert abs(diagnostics.geweke(chains(0.5))) < 2.5
    assert diagnostics.geweke(chains(0.5) + 3 * np.exp(-np.arange(2000) / 100)) > 4


def test_raftery_lewis_is_one_when_independent_and_large_when_sticky():
    assert diagnostics.raftery_lewis(chains(0)) == pytest.approx(1, abs=0.1)
    assert diagnostics.raftery_lewis(chains(0.95)) > 5


def test_leaving_one_out_matches_arviz():
    import arviz

    likelihood = -0.5 * np.random.default_rng(0).normal(np.arange(6)[:, None], 0.3, (6, 1000)) ** 2
    weights, shapes = arviz.psislw(-likelihood)
    found, found_shapes = leave_one_out(likelihood)
    assert found == pytest.approx(np.log(np.exp(weights + likelihood).sum(axis=1)))
    assert found_shapes == pytest.approx(shapes)


def test_dic_counts_two_parameters_and_chi_square_rejects_only_skewed_data():
    rng = np.random.default_rng(5)
    y = rng.normal(3, 2, 400)
    scores = score(fit(mean_only(y)))
    assert scores.dic == pytest.approx(
        4 - 2 * stats.norm(y.mean(), y.std()).logpdf(y).sum(), abs=0.5
    )
    assert scores.chi_square_exceeds < 0.3
    assert score(fit(mean_only(rng.exponential(2, 400)))).chi_square_exceeds > 0.95
