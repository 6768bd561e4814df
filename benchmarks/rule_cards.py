"""`greedy` turns a second with one rule card, against the same game with no card.

Both time all of `simulate` on the readable engine, by turns and by processor time.
"""

import time
from functools import partial
from statistics import median

from pairs import paired

from cardlib import BathroomWindow, RuleCard, RushHour, rule_cards, simulate
from cardlib.games import Game

GAMES, REPEATS = 60, 5
COLOURED = [
    RuleCard("knock", "red", who="other", then="draw"),
    RuleCard("knock", "red", then="forbid"),
    RuleCard("escape", "same_colour", then="again"),
    RuleCard("lay", "red", then="points"),
    RuleCard("lay", "same_colour", then="forbid"),
]


def turns_a_second(game: Game, seed: int) -> float:
    began = time.process_time()
    turns = simulate(game, "greedy", GAMES, seed, engine="python").turns.sum()
    return turns / (time.process_time() - began)


def main() -> None:
    ratios = []
    print("Turns a second, with one card and with none")
    for stock in BathroomWindow(), RushHour():
        turns_a_second(stock, 0)  # the first run pays for the imports
        for card in *rule_cards(stock).values(), *(card for card in COLOURED if card.fits(stock)):
            sides = [partial(turns_a_second, game) for game in (stock.with_rules(card), stock)]
            with_card, without, ratio = paired(sides[0], sides[1], REPEATS)
            ratios.append(ratio)
            line = f"{card.title[:70]:70} {with_card:8,.0f} / {without:8,.0f} = {ratio:.2f}"
            print(f"  {line}", flush=True)
    print(f"Of {len(ratios)} cards: median {median(ratios):.2f}, slowest {min(ratios):.2f}")


if __name__ == "__main__":
    main()
