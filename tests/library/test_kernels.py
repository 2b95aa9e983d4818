"""A listing is a formula, and is the code that computes."""

import ast
import doctest
import inspect
import sys

import numpy as np
import pytest
from scipy import stats

import evalbook as eb
from evalbook._inference import binomial, mcnemar
from evalbook._metrics import distance
from evalbook._metrics._kernel import LISTINGS
from evalbook.explore import show_source

NO_FORMULA = """UndefinedMetricWarning compare five_by_two_splits read_predictions read_qrels
read_run compare_scores set_language"""
every_function = pytest.mark.parametrize("name", sorted({*eb.__all__} - {*NO_FORMULA.split()}))

# Calls that reach the kernels which a function's own examples do not.
OTHER_CALLS = {
    "f1_score": "[eb.f1_score([0, 1], [0, 1], average=a) for a in ('micro', 'weighted')]",
    "brier_score_loss": "eb.brier_score_loss([0, 1], [[0.6, 0.4], [0.3, 0.7]])",
    "mcnemar_test": "eb.mcnemar_test([1] * 4, [1] * 4, [0] * 4, method='chi2')",
}


@every_function
def test_a_listing_is_short_and_straight(name):
    listing = str(show_source(getattr(eb, name)))
    assert len(listing.splitlines()) <= 16
    assert max(map(len, listing.splitlines())) <= 80
    choices = ast.If, ast.IfExp, ast.Match, ast.While, ast.Try, ast.Raise, ast.Assert, ast.BoolOp
    assert not [node for node in ast.walk(ast.parse(listing)) if isinstance(node, choices)]


@every_function
def test_every_listed_kernel_really_runs(name):
    function, ran, names = getattr(eb, name), set(), {}
    examples = doctest.DocTestParser().get_examples(inspect.getdoc(function))
    code = "".join(example.source for example in examples) + OTHER_CALLS.get(name, "")
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code))
    try:
        exec(code, names)
    finally:
        sys.setprofile(None)
    assert {kernel.__code__ for kernel in LISTINGS[function].kernels} <= ran


def test_each_fast_path_is_announced_and_has_a_test():
    announced = {f.__name__ for f in LISTINGS if str(show_source(f)).startswith("#")}
    here = {"binomial_test", "mcnemar_test", "euclidean_distance", "cosine_distance"}
    in_test_bootstrap = {"bootstrap_interval", "bootstrap_difference"}
    assert announced == here | in_test_bootstrap


@pytest.mark.parametrize("n", [binomial.MOST_SUMMED, binomial.MOST_SUMMED + 1, 200])
def test_scipys_tails_equal_the_sums(n):
    for k in range(0, n + 1, 7):
        for alternative, counts in [("greater", range(k, n + 1)), ("less", range(k + 1))]:
            found = eb.binomial_test(k, n, error_rate=0.3, alternative=alternative).pvalue
            assert found == pytest.approx(binomial.p_value(counts, n, 0.3), rel=1e-11, abs=0)
            assert found == pytest.approx(stats.binomtest(k, n, 0.3, alternative).pvalue)
        a = np.arange(n) < k
        found = eb.mcnemar_test(np.ones(n), a, ~a).pvalue
        assert found == pytest.approx(min(mcnemar.exact_p(k, n - k), 1), rel=1e-11, abs=0)


HARD_ROWS = {
    "plain": lambda rows: rows,
    "far from the origin": lambda rows: rows + 1e9,
    "tight clusters": lambda rows: rows * 1e-6 + np.arange(len(rows))[:, None] % 3,
    "an outlier": lambda rows: np.vstack([rows, np.full(rows.shape[1], 1e250)]),
    "tiny": lambda rows: rows * 1e-170,
    "huge": lambda rows: rows * 1e170,
}


@pytest.mark.parametrize("kind", HARD_ROWS)
def test_the_matrix_product_equals_the_pairs_one_by_one(kind):
    a, b = map(HARD_ROWS[kind], np.random.default_rng(0).normal(size=(2, 40, 9)))
    pairs = a.repeat(len(b), axis=0), np.tile(b, (len(a), 1))
    with np.errstate(all="ignore"):
        lengths = distance.euclidean(*pairs)
        angles = distance.half_squared_gap(*map(distance.unit, pairs))
    np.testing.assert_allclose(eb.euclidean_distance(a, b).ravel(), lengths, rtol=1e-12)
    np.testing.assert_allclose(eb.cosine_distance(a, b).ravel(), angles, rtol=1e-6, atol=1e-30)


def test_whole_numbers_keep_their_ties_and_a_matrix_against_itself_is_symmetric():
    rng = np.random.default_rng(0)
    a, b = rng.integers(0, 17, (2, 50, 64))
    assert (eb.euclidean_distance(a, b) == np.sqrt(((a[:, None] - b) ** 2).sum(axis=2))).all()
    rows = rng.normal(size=(131, 37))
    for function in (eb.euclidean_distance, eb.cosine_distance, eb.cosine_similarity):
        table = function(rows, rows.tolist())
        assert (table == table.T).all()


def test_any_other_function_shows_its_own_source():
    source = str(show_source(eb.five_by_two_splits))
    assert "def five_by_two_splits" in source and "def _as_target" in source
    assert ">>>" not in source
