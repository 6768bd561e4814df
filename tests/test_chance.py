import pickle
from collections import Counter

import pytest

from cardlib.chance import Chance


def test_the_generator_is_splitmix64():
    """The published algorithm's first outputs from the state 0."""
    stream = Chance()
    assert [stream.next64() for _ in range(3)] == [
        0xE220A8397B1DCDAF,
        0x6E789E6AA1B965F4,
        0x06C45D188009454F,
    ]


@pytest.mark.parametrize("size", [0, 1, 2, 52, 104])
def test_a_shuffle_is_the_documented_one(size):
    quick, plain = Chance(2**64 - 1, size), Chance(2**64 - 1, size)
    shuffled, by_hand = list(range(size)), list(range(size))
    quick.shuffle(shuffled)
    for last in reversed(range(1, size)):
        other = (plain.next64() >> 32) * (last + 1) >> 32
        by_hand[last], by_hand[other] = by_hand[other], by_hand[last]
    assert shuffled == by_hand
    assert quick.next64() == plain.next64()


def test_every_order_of_three_is_equally_likely():
    def order(seed):
        items = [0, 1, 2]
        Chance(seed).shuffle(items)
        return tuple(items)

    counts = Counter(map(order, range(6_000)))
    assert len(counts) == 6
    assert all(900 < count < 1_100 for count in counts.values())


def test_a_move_has_the_same_luck_whatever_was_drawn_before():
    used = Chance(1, 2)
    used.sample(range(10), 5)
    assert used.at_move(7).random() == Chance(1, 2).at_move(7).random()
    assert Chance(1, 2).at_move(7).random() != Chance(1, 2).at_move(8).random()


def test_it_has_the_methods_of_random_and_can_be_pickled():
    def draws(rng):
        return rng.randint(1, 6), rng.choices("abc", k=3), rng.gauss(0, 1), rng.sample("abc", 3)

    rng = Chance(5)
    assert draws(pickle.loads(pickle.dumps(rng))) == draws(rng) != draws(Chance(6))
