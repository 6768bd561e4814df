from itertools import pairwise

import cardlib
from cardlib import RuleCard, RushHour, charts
from cardlib.errors import BadInput
from cardlib.intervals import ratio
from cardlib.lessons.experiments import budget, rate, simulated
from cardlib.lessons.script import PERCENT, Reply, Reveal, WrongIdea

from ..lesson5 import is_ready, lesson, steps, watch_some_rounds
from .rush_claims import add_claims

lesson.extra("A rule for your theme", 8)
CARD = RuleCard(when="lay", only_if="K", then="close_exit", name="Roadworks")
lesson.rules(
    "my_card",
    """
    Choose one of your three words. Build a [[rule card]] that makes the game feel more like it, and
    give it a name from the road. Does the game still work?
    """,
    RushHour(players=3, rounds=1),
    title="A rule for the theme",
    example=[RushHour(players=3, rounds=1).with_rules(CARD)],
    model=[f"Roadworks, for “annoying”. {CARD}"],
)


def steps_to_go(exits, driver):
    """The fewest cards that bring one of the exits to the driver. All are ranks, from 1 to 13."""
    # your code here
    return min(abs(top - driver) for top in exits)


@lesson.code(
    "To study a feeling, turn it into a number. Write one for *how far from home am I?*",
    steps_to_go,
    title="How far from home?",
    hints=["`abs(a - b)` is the gap between two ranks.", "Take the `min` over all the exits."],
)
def far_from_home(attempt):
    cases = [
        ([10, 11, 13], 7, "9, 8, 7 go on the 10"),
        ([2, 12, 5], 7, "an exit can move up as well as down, and the nearest one counts"),
        ([13, 4, 9], 1, "the ace does not touch the king"),
        ([3, 7, 9], 7, "an exit matches already"),
    ]
    for exits, driver, why in cases:
        given, right = attempt(list(exits), driver), steps_to_go(exits, driver)
        if given is None:
            raise BadInput("Your function gives nothing back: its last line needs `return`.")
        if given != right:
            raise BadInput(f"For {exits} and driver {driver} you give {given}, not {right}: {why}.")
    return Reply("The next experiment uses this very measure.")


lesson.extra("Changing lanes, and jams", 7)


@lesson.guess(
    """
    The designer says that each new driver makes you scramble for a new plan. You have just scored,
    and drawn a new driver. What percentage of the time could you score it with a single card from
    your hand?
    """,
    PERCENT,
    watch_some_rounds,
    title="Is a new driver a new plan?",
    wrong=[
        WrongIdea(
            "With six exits, one is always close.",
            "One often is. But you must also hold the one rank that scores.",
            (50, 100),
        )
    ],
)
def scramble(games):
    def plans(game):
        for before, state in pairwise(game):
            for seat, driver in enumerate(state.drivers):
                if driver and state.scores[seat] > before.scores[seat]:
                    yield 0 if is_ready(state, seat) else min(steps(state, seat), 2)

    found = [list(plans(game)) for game in games]
    names = ["one card away, and I hold it", "one card away, but not in my hand", "further away"]
    shares = {
        name: ratio((game.count(plan), len(game)) for game in found)
        for plan, name in enumerate(names)
    }
    ready = shares[names[0]]
    chart = charts.bars(
        f"{ready.value:.0%} of new drivers can be scored with one card from the hand",
        simulated(len(games), "one round, between three card-counting bots")
        + " Drivers that score at once are left out.",
        shares,
        "share of new drivers",
    )
    meaning = """
        > **The designer's claim:** each new driver makes its player scramble for a new plan.
        > **Verdict: mostly true.** You usually do need a new plan. Only people can say whether that
        > feels like a scramble, or just like waiting.
    """
    return Reveal(f"about {ready.value:.0%}", meaning, chart, 100 * ready.value)


def count_the_jams():
    games = {players: RushHour(players=players, rounds=1) for players in [2, 3, 4]}
    return {
        n: cardlib.simulate(game, bots="greedy", games=budget(1000, 200))
        for n, game in games.items()
    }


@lesson.guess(
    """
    When everyone passes in a row, the round ends in [[gridlock]]. Our [[greedy bots]] pass only
    when they have no card that fits. With two players, what percentage of rounds end that way?
    """,
    PERCENT,
    count_the_jams,
    title="How often does it jam?",
    wrong=[
        WrongIdea(
            "Fewer cars make fewer jams.",
            "That is true of roads. Here a jam needs every player to be stuck at once.",
            (0, 45),
        )
    ],
)
def gridlock(tables):
    jams = {f"{n} players": rate(games.ending == "gridlock") for n, games in tables.items()}
    two, four = jams["2 players"], jams["4 players"]
    chart = charts.bars(
        f"Two players jam in {two.value:.0%} of rounds, and four in {four.value:.0%}",
        simulated(two.n, "one round for each bar, between greedy bots"),
        jams,
        "share of rounds that end in gridlock",
    )
    meaning = """
        A jam suits the theme perfectly, but it is back to front. *Fewer* drivers make *more* jams,
        because there are fewer hands to hold a card that fits. The designer does not say what to do
        in a jam. Ending the round there is our [[ruling]], and the name is ours too.
    """
    return Reveal(f"about {two.value:.0%}", meaning, chart, 100 * two.value)


add_claims(lesson)

lesson.extra("Give a game a new theme", 8)
lesson.say(
    """
    For *Out the Bathroom Window*, the designer made the rules first and added the story last: there
    is a knock at the door, and you either give yourself up or slip out the back. He thinks that the
    story suits the rules.
    """,
    "paper",
)
lesson.write(
    "new_premise",
    """
    Keep every rule of that game, but give it a new story. Rename the [[knock]], the [[surrender]]
    and the [[window]]. Then write a question for players that would show which story works better.
    """,
    "My story, and its three names",
    "My question for players",
    title="A new theme",
    model=[
        "You are trying to finish your chores. A knock is “your turn”, a surrender is “oh, all "
        "right”, and a window is “a string of excuses”.",
        "What did you picture when you laid three cards in a row?",
    ],
)
lesson.say(
    """
    A strong story explains why a long straight is a triumph, and why you want an empty hand. A
    strong question asks what the player did or pictured, and does not contain its own answer.

    **The designer's claim:** a familiar story, added last, suits the mechanics. **Verdict: only
    people can judge.**
    """,
    "note",
)
