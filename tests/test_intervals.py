from math import comb, inf

import numpy as np
import pytest

from cardlib import intervals

REPEATS = 1_000


def coverage(make, truth):
    rng = np.random.default_rng(1)
    return np.mean([make(rng).covers(truth) for _ in range(REPEATS)])


@pytest.mark.parametrize(("n", "truth"), [(30, 0.5), (30, 0.1), (200, 0.02), (1000, 0.62)])
def test_share_covers_the_truth_about_95_times_in_100(n, truth):
    chances = [comb(n, k) * truth**k * (1 - truth) ** (n - k) for k in range(n + 1)]
    covered = sum(p for k, p in enumerate(chances) if intervals.share(k, n).covers(truth))
    assert 0.93 < covered < 0.98


def test_share_at_the_edges_still_has_width():
    assert intervals.share(0, 10).text() == "0.0% (0.0% to 27.8%)"
    assert intervals.share(10, 10).text() == "100.0% (72.2% to 100.0%)"


@pytest.mark.parametrize("n", [5, 8, 60])
def test_mean_covers(n):
    assert 0.93 < coverage(lambda rng: intervals.mean(rng.normal(5, 2, n).tolist()), 5) < 0.97


@pytest.mark.parametrize("below", [0.5, 0.9])
def test_quantile_covers(below):
    def make(rng):
        return intervals.quantile(rng.random(200).tolist(), below)

    assert 0.93 < coverage(make, below) < 0.98


@pytest.mark.parametrize("interval", [intervals.ratio, intervals.pooled_share])
def test_turns_of_one_game_are_not_taken_for_separate_trials(interval):
    def make(rng):
        turns = rng.integers(20, 60, 80)
        passes = rng.binomial(turns, rng.beta(2, 6, 80))  # each game has a temper of its own
        return interval(zip(passes.tolist(), turns.tolist(), strict=True))

    assert 0.93 < coverage(make, 0.25) < 0.97


def test_paired_shares_cover():
    def make(rng):
        first, second, _ = rng.multinomial(150, [0.05, 0.12, 0.83])
        return intervals.paired_shares(first, second, 150)

    assert 0.93 < coverage(make, 0.07) < 0.98


def test_a_tally_does_as_well_as_the_values():
    assert intervals.mean({1: 4, 4: 2}) == intervals.mean([1, 4, 1] * 2)
    assert intervals.quantile({1: 20, 4: 10}, 0.5) == intervals.quantile([1, 4, 1] * 10, 0.5)


def test_too_little_data_is_said_plainly():
    assert intervals.mean([]).text() == intervals.share(0, 0).text() == "no data"
    assert intervals.mean([3]).text(".0f") == "3 (too few for an interval)"
    assert intervals.mean([20, 90]).high == intervals.mean([4] * 6).high == inf
    assert intervals.quantile(range(10), 0.9).high == inf
    assert intervals.pooled_share([(0, 3)] * 10).high > 0.2
