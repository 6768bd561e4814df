# These functions become notebook cells, which carry no annotations.
# ruff: noqa: ANN001, ANN201
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

from cardlib import BathroomWindow, cards, play, simulate, solve
from cardlib.charts.lessons import bars
from cardlib.errors import BadInput
from cardlib.intervals import share
from cardlib.lessons.experiments import keep_a_game, rate, simulated
from cardlib.lessons.script import PERCENT, Reply, Reveal, Script, Solution, counts, number, pick
from cardlib.solver import perfect

lesson = Script(
    3,
    goals=[
        "prove that a position can never be won",
        "explain why a game can get worse as its players get better",
        "say what a solver can tell you that a playtest cannot",
    ],
    needs="a partner, and the aces to 5s from a deck: twenty cards.",
    imports="from cardlib import BathroomWindow, play, simulate\n"
    "from cardlib.lessons import Lesson\n"
    "from cardlib.solver import perfect",
)

lesson.part("Play a short deck", 12)
lesson.say("""
    The sheet says that *Out the Bathroom Window* is for two players and up. Designers often test
    the middle of such a range, and the trouble hides at its edges. Today you test two players,
    with a deck short enough to play in minutes.
""")


@lesson.picture
def shown_1312():
    return BathroomWindow(players=2, ranks=5).deal(seed=3)


lesson.say(
    """
    1. Deal the twenty cards, ten each. Play to win, and take turns to start.
    2. If there are ten surrenders in a row, call the game **stuck**. Look at both hands, and deal
       again.
    """,
    "paper",
)


@lesson.tool(
    "Tally how your games ended.", counts("Someone went out", "Stuck"), "Show our tally", 1, 3
)
def tally(out, stuck):
    if not out + stuck:
        raise BadInput("Tally a game first: press +1 beside how it ended.")
    found = share(stuck, out + stuck)
    text = f"""
        {stuck} of {found.n} stuck. So few games cannot say much: the true share could be anywhere
        from {found.low:.0%} to {found.high:.0%}. But one stuck game is enough to ask *why*.
    """
    return Reply(text, note=f"Stuck: {found.text('.0%')}")


lesson.say(
    """
    Do not warn them. When a pair says "this is going nowhere", ask whether they are unlucky, or
    whether it *cannot* end. Have them leave one stuck game face up for the next part.
    """,
    "note",
)

lesson.part("Unlucky, or impossible?", 12)
FUTURES = (
    "A can force a win",
    "B can force a win",
    "Someone can win, but only if the other slips",
    "Nobody can ever go out, whatever they do",
)


@lesson.exercise(
    """
    Lay this out with real cards. **A holds 2 and 5, B holds 3 and 4**, and no other cards are left.
    A knocks next. What can happen?
    """,
    pick(*FUTURES),
    hints=[
        "Can either player ever answer a knock?",
        "To win, you must knock with your last card. Write down A's "
        "hand size at each of A's turns.",
    ],
)
def two_and_two():
    state = BathroomWindow(players=2).position(hands=["2 5", "3 4"])
    return Solution(
        FUTURES[3 if state.ending == "deadlock" else (*solve(state).winners, 2)[0]],
        """
        No rank appears twice, so every knock is a surrender. A gives a card and gets one back, so A
        always knocks from two cards, and B from three. Nobody ever knocks with their last. This is
        a **deadlock**, and you have just proved it, with no playtest at all.
        """,
        {
            FUTURES[0]: "A gets down to one card. But what does B do before A can knock with it?",
            FUTURES[1]: "B must take A's card before knocking. How many cards does B knock from?",
            FUTURES[2]: "Try to lose on purpose! A slip would have to let someone answer a knock.",
        },
    )


def is_deadlock(knocker, other):
    """Each hand is a list of ranks, such as [2, 5]. Give True or False."""
    # your code here
    ranks = knocker + other
    return len(set(ranks)) == len(ranks) and len(knocker) >= 2


@lesson.code(
    "Teach the computer to spot a position that nobody can ever win. `knocker` is about to knock.",
    is_deadlock,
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


def two_greedy_players():
    return simulate(BathroomWindow(players=2), bots="greedy", games=2000)


@lesson.guess(
    """
    Now a full deck, 26 cards each. Two `greedy` bots knock at random, and always take their longest
    escape. In what share of their games does nobody go out?
    """,
    PERCENT,
    two_greedy_players,
)
def nobody_out(games):
    names = {"out": "someone went out", "deadlock": "deadlock", "stalled": "100 surrenders running"}
    stuck = rate(games.ending != "out")
    chart = bars(
        f"Nobody goes out in {stuck.value:.0%} of two-player games",
        simulated(len(games), "two greedy bots"),
        {name: rate(games.ending == ending) for ending, name in names.items()},
        "share of games",
    )
    meaning = """
        An escape uses up two cards of the knocked rank, but only one of each other rank in the
        straight. That leaves odd cards with no partner, and in the end they are all that is left.
        Stopping the game there is our ruling. The trap needs only the written rules, and no
        passing.
    """
    return Reveal(stuck.text(".0%"), meaning, chart)


lesson.part("Would better players finish?", 8)
lesson.say("""
    Perhaps `greedy` just plays badly. The bot `counter` remembers every card that it has seen, and
    picks the knock least likely to be answered. The bot `random` makes any legal move.
""")


def three_kinds_of_player():
    game = BathroomWindow(players=2)
    return {bot: simulate(game, bots=bot, games=1000) for bot in ["random", "greedy", "counter"]}


OFTEN = "More often", "About as often", "Less often"


@lesson.guess(
    "Two counters play each other. How often does someone go out, compared with two greedy bots?",
    pick(*OFTEN),
    three_kinds_of_player,
)
def better_players(tables):
    out = {bot: rate(games.ending == "out") for bot, games in tables.items()}
    counter, greedy = out["counter"], out["greedy"]
    chart = bars(
        f"Counters finish {counter.value:.0%} of their games, and greedy bots {greedy.value:.0%}",
        simulated(counter.n, "two bots of one kind"),
        out,
        "share of games in which someone goes out",
    )
    meaning = """
        Cards leave the game only when a knock is answered, and that helps the *other* player. So
        the game moves on by mistakes, and good players stop making them: they pass a dead card to
        and fro. Ask of any game: **does playing to win also bring the end nearer?** A playtest with
        beginners may never show you that it does not.
    """
    answer = OFTEN[0 if counter.low > greedy.high else 2 if counter.high < greedy.low else 1]
    return Reveal(answer.lower(), meaning, chart)


lesson.part("Perfect play", 13)
lesson.say("""
    With two players and nothing set aside, you can work out the other hand: it is whatever you have
    not seen. So a **solver** can look at every line of play, and prove who wins. Try an ending
    yourself. You are A, B holds 3 5 5, and A can force a win.
""")


@lesson.live
def shown_8426():
    ending = BathroomWindow(players=2).position(hands=["3 3 5", "3 5 5"])
    return play(ending, seats=["human", perfect])


keep_a_game(lesson, "Copy the table's share code and paste it here, to hand in your best try.")


def every_deal(ranks):
    """Who can force a win, over all deals. Only the number of each rank in A's hand matters."""
    game, chances = BathroomWindow(players=2, ranks=ranks), Counter()
    for held in product(range(5), repeat=ranks):
        if sum(held) == 2 * ranks:
            mine = [rank for rank, copies in enumerate(held, 1) for _ in range(copies)]
            theirs = [rank for rank, copies in enumerate(held, 1) for _ in range(4 - copies)]
            ways = prod(comb(4, copies) for copies in held)
            winners = solve(game.position(hands=[mine, theirs])).winners
            chances[winners] += Fraction(ways, comb(4 * ranks, 2 * ranks))
    return chances


@lesson.guess(
    """
    Now the solver tries *every* deal of the twenty cards that you played with. In what share of
    them can either player force a win, if both play perfectly?
    """,
    PERCENT,
)
def perfect_play():
    solved = {ranks: every_deal(ranks) for ranks in (2, 3, 4, 5)}
    won = {ranks: 1 - chances[()] for ranks, chances in solved.items()}
    chart = bars(
        "None of these decks gives a forced win in more than "
        f"{float(max(won.values())):.1%} of its deals",
        "Exact: every deal solved, with both hands open. A tie or endless play is nobody's win.",
        {f"ace to {ranks} ({4 * ranks} cards)": chance for ranks, chance in won.items()},
        "share of deals in which someone can force a win",
        ".1%",
    )
    meaning = f"""
        In all the other deals, whoever wins needs a slip from the other player. With aces to 4s,
        the first player can force a win in {float(solved[4][0,]):.1%} of deals, and the second in
        {float(solved[4][1,]):.1%}. One rank more or less changes everything, so be careful: this
        proves nothing about the full deck, which is too big to solve. A short deck is a different
        game, and not just a quicker one.
    """
    return Reveal(f"{float(won[5]):.1%}" if won[5] else "none at all", meaning, chart)


def four_greedy_players():
    return simulate(BathroomWindow(players=4), bots="greedy", games=5000)


@lesson.guess(
    """
    The designer did think about one odd ending: he says that two players can go out together. How
    many of 1,000 four-player games end that way?
    """,
    number(1000, "games"),
    four_greedy_players,
)
def ties(games):
    winners = games.filter(like="win_").sum(axis=1)
    tied = rate(winners == 2)
    chart = bars(
        f"{tied.value:.1%} of four-player games end with two players out together",
        simulated(len(games), "four greedy bots"),
        {"one winner": rate(winners == 1), "a tie": tied, "nobody out": rate(winners == 0)},
        "share of games",
        ".1%",
    )
    meaning = """
        You knock with your last card, and the target answers with all that they have left. Try it:
        you hold one 7, and they hold 9 8 7.

        > **The designer's claim:** two players can go out together. **Verdict: true,** though rare.
    """
    low, high = 1000 * tied.low, 1000 * tied.high
    return Reveal(f"about {1000 * tied.value:.1f} ({low:.1f} to {high:.1f})", meaning, chart)


lesson.part("Propose a fix", 5)
lesson.write(
    "my_fix",
    """
    Invent one rule that makes two-player games end. It must change how people *play*: "whoever has
    fewer cards wins" only names a winner. Keep it, as you can test it in lesson 6.
    """,
    "My rule",
    "Why it ends the game, and what it might spoil",
)
lesson.say(
    """
    Look for something that must shrink whatever the players choose: a surrendered card that leaves
    the game, say, or a knocker who goes again. Then ask who that favours, and whether the big
    escape survives. The notebook `06-two-fixes` shows our own search, failures included.
    """,
    "note",
)
