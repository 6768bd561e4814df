from fractions import Fraction
from math import comb

import cardlib
from cardlib import BathroomWindow, RuleCard, charts, widgets
from cardlib.errors import BadInput
from cardlib.intervals import mean, ratio
from cardlib.lessons.experiments import budget, likely, rate, simulated, watch
from cardlib.lessons.script import PERCENT, Reply, Reveal, WrongIdea, number, script

from ..lesson2 import HAND, UNSEEN, lesson

lesson.extra("Change the odds", 8)
CARD = RuleCard(when="escape", only_if="2", then="wild", name="Skeleton key")
lesson.rules(
    "my_card",
    """
    A designer can choose how risky a knock is. Build a [[rule card]] that makes knocks
    [[backfire]] more often, or hurt more when they do. Do games get longer or shorter?
    """,
    BathroomWindow(players=4),
    title="A rule that changes the risk",
    example=[BathroomWindow(players=4).with_rules(CARD)],
    model=[f"{CARD} More cards can answer, so more knocks backfire."],
)


@lesson.tool("Find the safest knock in today's hand, or in any other.", [], "Open")
def explorer():
    return Reply(
        "Change the hand or the knock, and the chart follows.", lambda: widgets.WindowExplorer(HAND)
    )


def chance_of_answer(copies, unseen, hand_size):
    """The chance, from 0 to 1, that a hand holds at least one of the copies."""
    all_hands = comb(unseen, hand_size)
    # your code here
    misses = comb(unseen - copies, hand_size)
    return 1 - misses / all_hands


@lesson.code(
    "Write the count for any knock. `comb(n, k)` is the number of ways to pick `k` cards from `n`.",
    chance_of_answer,
    blank="return all_hands",
    title="The chance for any knock",
    hints=[
        "A hand that misses is picked wholly from the cards that are not copies.",
        "There are `unseen - copies` of those. Divide the misses by "
        "`all_hands`, and take that from 1.",
    ],
)
def any_knock(attempt):
    for copies, unseen, size in [(2, 4, 2), (3, 39, 13), (0, 10, 3), (1, 5, 5), (2, 20, 1)]:
        others = [rank for rank in UNSEEN if rank != 7][: unseen - copies]
        right = 1 - cardlib.odds.longest_escape("7", size, [7] * copies + others)[0]
        given = attempt(copies, unseen, size)
        if given is None:
            raise BadInput("Your function gives nothing back: its last line needs `return`.")
        if abs(given - right) > 1e-6:
            added = Fraction(copies * size, unseen)
            slips = {
                1 - right: "That is the chance of a miss: take it from 1.",
                100 * right: "Give it from 0 to 1, not out of 100.",
                added: "Adding chances counts a hand with two copies twice.",
            }
            why = next((why for slip, why in slips.items() if abs(given - slip) < 1e-6), "")
            raise BadInput(
                f"With {copies} copies among {unseen} cards and a hand of {size}, you give "
                f"{float(given):.3f}, but it is {float(right):.3f}. "
                f"{why or 'Count the misses first.'}"
            )
    return Reply("It agrees with the game's own odds on all five cases that we tried.")


lesson.extra("Test the designer", 8)
lesson.say("""
    The designer wrote about how he made this game, and some of what he says can be tested. We use
    [[greedy bots]], which knock at random and always take their longest [[escape]].
""")
lesson.reading("What the designer says", "designer", "Out the Bathroom Window")


def watch_four_players():
    return watch(BathroomWindow(players=4), bots="greedy", games=budget(200, 60))


def has_a_safe_knock(view):
    unseen = {card.rank for card in view.unseen}
    return any(
        knock.card.rank not in unseen | {card.rank for card in view.known[knock.target]}
        for knock in view.legal_actions()
    )


@lesson.guess(
    """
    He says that any knock can backfire. Imagine that you remember every card that has been played.
    On what percentage of your turns would you have a knock that you *know* is safe?
    """,
    PERCENT,
    watch_four_players,
    title="How often is a knock safe?",
    wrong=[
        WrongIdea(
            "You can never be sure, because hands are secret.",
            "Two 7s have left the game, and you hold the other two. Who can answer a 7?",
            (0, 25),
        )
    ],
)
def safe_knocks(games):
    turns = [
        [(s.turns, has_a_safe_knock(s.view(s.to_move))) for s in game[:-1] if not s.knock]
        for game in games
    ]

    def safe(first, last):
        chosen = [[found for turn, found in game if first <= turn + 1 <= last] for game in turns]
        return ratio((sum(game), len(game)) for game in chosen if game)

    stages = {"the first turn": rate([game[0][1] for game in turns])}
    stages |= {"turns 2 to 10": safe(2, 10), "turns 11 to 20": safe(11, 20)}
    stages["turn 21 and later"] = late = safe(21, 10**6)
    chart = charts.bars(
        f"Late in a game, {late.value:.0%} of turns offer a knock that cannot backfire",
        simulated(len(games), "four greedy bots"),
        stages,
        "share of turns with a knock known to be safe",
    )
    overall = safe(1, 10**6)
    meaning = f"""
        The [[likely range]] is {likely(overall)}. Once you know where all four cards of a rank are,
        you know who cannot answer it.

        > **The designer's claim:** any knock can backfire. **Verdict: true only at the start.** A
        > player with a good memory soon has a safe knock on most turns.
    """
    return Reveal(f"about {overall.value:.0%}", meaning, chart, 100 * overall.value)


def play_many_games():
    return cardlib.simulate(BathroomWindow(players=4), bots="greedy", games=budget(1000, 300))


@lesson.guess(
    """
    He also says that a bad knock can let someone get rid of a great many cards. Each player starts
    with 13. In a typical game, how many cards does the biggest escape get rid of?
    """,
    number(13, "cards"),
    play_many_games,
    title="The biggest escape",
    wrong=[
        WrongIdea(
            "Long straights are rare.",
            "They are rare in a hand of five. Deal 13 cards, sort them, and look for runs.",
            (0, 4),
        )
    ],
)
def biggest_escape(games):
    longest, big = games.longest_escape, rate(games.longest_escape >= 7)
    groups = {"4 or fewer": (0, 4), "5 or 6": (5, 6), "7 or 8": (7, 8), "9 or more": (9, 13)}
    chart = charts.bars(
        f"In {big.value:.0%} of games, someone lays seven cards or more at once",
        simulated(len(games), "four greedy bots"),
        {f"{name} cards": rate(longest.between(*ends)) for name, ends in groups.items()},
        "share of games whose biggest escape was this long",
    )
    average = mean(longest)
    meaning = f"""
        The average is {average.value:.1f} cards, with a [[likely range]] of
        {likely(average, ".1f")}. The record in these games was {longest.max()} cards in one go.

        > **The designer's claim:** a bad knock can let an opponent shed a great many cards.
        > **Verdict: true.**
    """
    return Reveal(f"about {average.value:.0f} cards", meaning, chart, average.value)


lesson.retire(script(5).questions["wearing_down"])
