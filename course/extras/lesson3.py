from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import cardlib
from cardlib import BathroomWindow, cards, charts
from cardlib.errors import BadInput
from cardlib.lessons.experiments import budget, keep_a_game, rate, simulated, trend
from cardlib.lessons.script import PERCENT, Reply, Reveal, WrongIdea, number, pick

from ..lesson3 import lesson

lesson.extra("Would better players finish?", 5)


def three_kinds_of_player():
    game, games = BathroomWindow(players=2), budget(300, 60)
    return {
        bot: cardlib.simulate(game, bots=bot, games=games)
        for bot in ["random", "greedy", "counter"]
    }


OFTEN = "More often", "About as often", "Less often"


@lesson.guess(
    """
    Perhaps [[greedy bots]] just play badly. A [[card-counting bot]] remembers every card, and picks
    the knock that is least likely to be answered. When two of those play, does someone [[go out]]
    more often or less often?
    """,
    pick(*OFTEN),
    three_kinds_of_player,
    title="Do better players finish?",
    wrong=[
        WrongIdea(
            "Better players win more, so more games end.",
            "Cards leave only when a knock is answered. Would a good player let that happen?",
            OFTEN[0],
        )
    ],
)
def better_players(tables):
    names = {"random": "random moves", "greedy": "greedy bots", "counter": "card-counting bots"}
    out = {bot: rate(games.ending == "out") for bot, games in tables.items()}
    counter, greedy = out["counter"], out["greedy"]
    chart = charts.bars(
        f"Card-counting bots finish {counter.value:.0%} of their games, and greedy bots "
        f"{greedy.value:.0%}",
        simulated(counter.n, "two bots of one kind, for each bar"),
        {names[bot]: found for bot, found in out.items()},
        "share of games in which someone goes out",
    )
    meaning = """
        Cards leave the game only when a knock is answered, and that helps the *other* player. So
        the game moves forward by mistakes, and good players stop making them. Ask this of any game:
        **does playing to win also bring the end nearer?**
    """
    answer = trend(greedy, counter, OFTEN)
    return Reveal(answer.lower(), meaning, chart, answer)


def is_deadlock(knocker, other):
    """Each hand is a list of ranks, such as [2, 5]. Give True or False."""
    # your code here
    ranks = knocker + other
    return len(set(ranks)) == len(ranks) and len(knocker) >= 2


@lesson.code(
    "Teach the computer to spot a position that nobody can ever win. `knocker` is about to knock.",
    is_deadlock,
    title="Spot a deadlock",
    hints=[
        "Two things must both hold: one about pairs, and one about the size of the knocker's hand.",
        "A list has no repeats when `len(set(ranks)) == len(ranks)`.",
    ],
)
def spot_a_deadlock(attempt):
    cases = [
        ([2, 5], [3, 4], "no rank appears twice, and the knocker cannot go out"),
        ([2, 5], [3, 5], "a knock with a 5 can be answered"),
        ([2, 2], [3, 4], "one 2 can be handed over, and then it answers the other"),
        ([2], [3, 4], "the knocker wins by knocking with their last card"),
        ([1, 2, 3], [9], "the other player's last card always has company by their turn"),
        ([1, 7], [9, 9, 4], "the two 9s can be split up"),
    ]
    for knocker, other, why in cases:
        hands = [cards(knocker), cards(other)]
        right = BathroomWindow(players=2).position(hands=hands).ending == "deadlock"
        given = attempt(list(knocker), list(other))
        if given is None:
            raise BadInput("Your function gives nothing back: its last line needs `return`.")
        if given != right:
            raise BadInput(f"For {knocker} and {other} you give {given}. It is {right}: {why}.")
    return Reply(f"It agrees with the game's own test on all {len(cases)} positions.")


lesson.extra("Beat a perfect player", 10)
lesson.say("""
    With two players, you can work out the other hand: it is every card that you have not seen. So a
    program called a [[solver]] can try every move and every reply, and play perfectly.
""")


@lesson.live
def the_puzzle():
    """You are A, and the solver holds 3, 5 and 5. There is a way to win, whatever it does."""
    from cardlib.solver import perfect

    ending = BathroomWindow(players=2).position(hands=["3 3 5", "3 5 5"])
    return cardlib.play(ending, seats=["human", perfect])


keep_a_game(
    lesson,
    "To hand in your best try, press **Code** above the table, and paste the [[share code]] here.",
)
lesson.say(
    """
    **The puzzle's solution.** Knock with a 3, which leaves you a 3 and a 5. Whether B surrenders or
    escapes, B can knock only with a 3 or a 5. Answer it, and then knock with your last card. If you
    begin with the 5, you can no longer be sure of winning.
    """,
    "note",
)


def every_deal(ranks):
    """Who can force a win, over all deals. Only the number of each rank in A's hand matters."""
    game, chances = BathroomWindow(players=2, ranks=ranks), Counter()
    for held in product(range(5), repeat=ranks):
        if sum(held) == 2 * ranks:
            mine = [rank for rank, copies in enumerate(held, 1) for _ in range(copies)]
            theirs = [rank for rank, copies in enumerate(held, 1) for _ in range(4 - copies)]
            ways = prod(comb(4, copies) for copies in held)
            winners = cardlib.solve(game.position(hands=[mine, theirs])).winners
            chances[winners] += Fraction(ways, comb(4 * ranks, 2 * ranks))
    return chances


@lesson.guess(
    """
    The whole deck is too big to solve, so take just the aces to 5s, and deal ten cards each. The
    solver tries *every* possible deal. In what percentage of them can one player make sure of
    winning, however well the other plays?
    """,
    PERCENT,
    title="Can perfect play win?",
    wrong=[
        WrongIdea(
            "With perfect play, someone must win.",
            "Think of noughts and crosses. What happens when neither player makes a mistake?",
            (40, 100),
        )
    ],
)
def perfect_play():
    won = {ranks: float(1 - every_deal(ranks)[()]) for ranks in (2, 3, 4, 5)}
    chart = charts.bars(
        f"With these small decks, at most {max(won.values()):.0%} of deals have a sure win",
        "Exact: every deal solved, with both hands open. A tie or endless play is nobody's win.",
        {f"aces to {ranks}s ({4 * ranks} cards)": chance for ranks, chance in won.items()},
        "share of deals in which one player can make sure of winning",
        ".1%",
    )
    meaning = f"""
        With this deck, you can win only if the other player makes a mistake. But take out the 5s,
        and {won[4]:.0%} of deals have a sure win. So a smaller deck is a different game, and this
        proves nothing about the whole deck.
    """
    return Reveal(f"{won[5]:.0%}", meaning, chart, 100 * won[5])


lesson.extra("Test the designer", 4)
lesson.reading("What the designer says", "designer", "Out the Bathroom Window")


def four_greedy_players():
    return cardlib.simulate(BathroomWindow(players=4), bots="greedy", games=budget(2000, 400))


@lesson.guess(
    """
    The designer did think about one odd ending. He says that two players can go out on the same
    turn, and tie. Out of 1,000 four-player games, how many end that way?
    """,
    number(1000, "games"),
    four_greedy_players,
    title="How many ties?",
    wrong=[
        WrongIdea(
            "It has its own rule, so it must be common.",
            "A rule sheet has to cover rare cases too. What must both players hold for it to "
            "happen?",
            (50, 1000),
        )
    ],
)
def ties(games):
    winners = games.filter(like="win_").sum(axis=1)
    tied = rate(winners == 2)
    chart = charts.bars(
        f"{tied.value:.1%} of four-player games end with two players out together",
        simulated(len(games), "four greedy bots"),
        {"one winner": rate(winners == 1), "a tie": tied, "nobody out": rate(winners == 0)},
        "share of games",
        ".1%",
    )
    meaning = f"""
        The [[likely range]] is {1000 * tied.low:.0f} to {1000 * tied.high:.0f} games. You must
        knock with your last card, and the target must answer with all that they have left. Try it:
        you hold one 7, and they hold 9, 8 and 7.

        > **The designer's claim:** two players can go out together. **Verdict: true,** but rare.
    """
    return Reveal(f"about {1000 * tied.value:.0f}", meaning, chart, 1000 * tied.value)
