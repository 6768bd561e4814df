# These functions become notebook cells, which carry no annotations.
# ruff: noqa: ANN001, ANN201, ANN202
from fractions import Fraction
from itertools import combinations
from math import comb

from cardlib import BathroomWindow, Knock, RushHour, cards, odds, simulate
from cardlib.chance import Chance
from cardlib.charts.lessons import bars, lines
from cardlib.deck import RANK_SIGNS
from cardlib.errors import BadInput
from cardlib.intervals import mean, ratio, share
from cardlib.lessons import watch
from cardlib.lessons.experiments import rate, simulated
from cardlib.lessons.script import PERCENT, Reply, Reveal, Script, Solution, counts, number, pick
from cardlib.widgets.explorers import WindowExplorer

lesson = Script(
    2,
    goals=[
        "find a chance in three ways: by tallying, by counting and by simulating",
        "say how far a small tally can be trusted",
        "use what you have seen to pick a safer knock",
    ],
    needs="a deck of cards for each pair or group.",
    imports="from math import comb\n\n"
    "from cardlib import BathroomWindow, Knock, RushHour, odds, simulate\n"
    "from cardlib.lessons import Lesson, watch",
)

VIEW = BathroomWindow(players=4).deal(seed=12).view(0)
HAND = " ".join(RANK_SIGNS[card.rank] for card in VIEW.hand)
UNSEEN = [card.rank for card in VIEW.unseen]

lesson.part("Guess", 4)
lesson.say("""
    In *Out the Bathroom Window* you get rid of a card by knocking on someone with it. If they hold
    a card of the same rank, your knock **backfires**: they get rid of cards too. You are A, in a
    game for four, and you are about to knock on B with your only 7.
""")


@lesson.picture
def shown_1642():
    return BathroomWindow(players=4).deal(seed=12).view(0)


lesson.write(
    "first_guess",
    "No working out yet: what is the chance that B holds a 7? You will get a second guess later.",
    PERCENT,
)

lesson.part("Tally", 12)
lesson.say(
    f"""
    1. Take **{HAND}** out of your deck, in any suits. Knock with the 7.
    2. Shuffle the other 39 cards well, and deal 13 to the target.
    3. The target makes their best response: a window (a straight of three or more that ends on a
       7), or else a simple escape (a 7 alone), or else a surrender.
    4. Tally it, put the 13 cards back, and go again from step 2. Aim for twelve knocks.
    """,
    "paper",
)


@lesson.tool(
    "Tally your knocks. When you have finished, add in another table's, and watch the whisker.",
    counts("Surrender", "Simple escape", "Out the window"),
    "Show our tally",
    *(3, 2, 7),
)
def tally(surrenders, simple, windows):
    knocks = surrenders + simple + windows
    if not knocks:
        raise BadInput("Tally a knock first: press +1 beside what happened.")
    backfired = share(simple + windows, knocks)
    chart = bars(
        f"{simple + windows} of your {knocks} knocks backfired",
        f"Counted from your own tally of {knocks}. Whiskers are 95% intervals.",
        {"backfired at all": backfired, "out the window": share(windows, knocks)},
        "share of knocks",
    )
    text = f"""
        {backfired.value:.0%} of your knocks backfired. But other shuffles would give another tally:
        the true chance could be anywhere from **{backfired.low:.0%} to {backfired.high:.0%}**.
    """
    return Reply(text, chart, f"Backfired: {backfired.text('.0%')}")


lesson.say(
    """
    Write each table's share on the board, and ask who did it wrong. Nobody did: that spread is what
    twelve trials look like. Then add up the whole class in one box on the projector. Cards sorted
    to look for a straight need a real shuffle afterwards.
    """,
    "note",
)

lesson.part("Count", 13)
lesson.say("""
    A tally wobbles. Counting does not: list every hand that the target could hold, and see how many
    have a 7. Start small, with four real cards on the desk.
""")


def holds_a_seven(unseen, hand_size):
    return 100 * float(1 - odds.longest_escape("7", hand_size, cards(unseen))[0])


@lesson.exercise(
    "Only **7 8 9 K** are unseen, and the target holds two of them. What is the chance of a 7?",
    PERCENT,
    hints=["Write out every pair: 7 8, 7 9, …", "There are six pairs. How many have the 7?"],
)
def one_seven():
    pairs = [" ".join(pair) for pair in combinations("789K", 2)]
    return Solution(
        holds_a_seven("7 8 9 K", 2),
        f"The hands are {', '.join(pairs)}. Three of the six hold the 7.",
        {
            holds_a_seven("7 8 9 K", 1): "That is the chance for one card, but they hold two.",
            100 * (1 - 0.75**2): "That would be so if the first card went back before the second.",
            100 / 6: "There are six hands, but more than one of them has the 7.",
        },
        "List all the pairs, then divide those with a 7 by all of them. Give it out of 100.",
        margin=1,
    )


@lesson.exercise(
    "Now **7♠ 7♥ 9 K** are unseen, and the target holds two. What is the chance of at least one 7?",
    PERCENT,
    hints=["There are six pairs again.", "It is quicker to count the pairs with *no* 7."],
)
def two_sevens():
    answer = holds_a_seven("7 7 9 K", 2)
    return Solution(
        answer,
        "Only 9 K misses, so five hands in six have a 7. For *at least one*, count the misses.",
        {
            100: "Adding 50% for each 7 counts the hand 7♠ 7♥ twice. Could they hold no 7 at all?",
            75: "That treats the two cards as coin tosses. Once a miss "
            "is dealt, fewer misses remain.",
            50: "Half of the cards are 7s, but the target gets two tries at one.",
            400 / 6: "That is *exactly* one 7. A hand with both can answer too.",
            100 - answer: "That is the chance of *no* 7. You are one step away.",
        },
        "List all six pairs, and cross out those with no 7. Give what is left out of 100.",
        margin=1,
    )


def count_every_hand():
    view = BathroomWindow(players=4).deal(seed=12).view(0)
    return odds.after_knock(view, Knock("7", target=1))


@lesson.guess(
    """
    Back to the real knock: 39 cards unseen, three of them 7s, and B holds 13. With your tally and
    your counting to help, what is the chance that B holds a 7?
    """,
    PERCENT,
    count_every_hand,
)
def backfire(chances):
    names = {0: "surrender", 1: "simple escape"}
    window = sum(chance for length, chance in chances.items() if length > 1)
    chart = bars(
        f"The knock backfires {float(1 - chances[0]):.0%} of the time, and is a window in "
        f"{float(window):.0%}",
        "Exact, if every deal of the unseen cards is equally likely "
        "and B takes the longest escape.",
        {names.get(n, f"window of {n}"): chance for n, chance in sorted(chances.items())},
        "chance of B's best response",
    )
    meaning = f"""
        Count the misses. Of the 39 places where an unseen card can be, 26 are *not* in B's hand.
        All three 7s land there with chance 26/39 × 25/38 × 24/37 = {float(chances[0]):.1%}. Every
        other deal backfires. Was this answer inside your table's interval? It should be, for about
        19 tables in 20.
    """
    return Reveal(f"exactly {1 - chances[0]}, or {float(1 - chances[0]):.1%}", meaning, chart)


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
    hints=[
        "A hand that misses is picked wholly from the cards that are not copies.",
        "There are `unseen - copies` of those. Divide the misses by "
        "`all_hands`, and take that from 1.",
    ],
)
def any_knock(attempt):
    for copies, unseen, size in [(2, 4, 2), (3, 39, 13), (0, 10, 3), (1, 5, 5), (2, 20, 1)]:
        others = [rank for rank in UNSEEN if rank != 7][: unseen - copies]
        right = 1 - odds.longest_escape("7", size, [7] * copies + others)[0]
        given = attempt(copies, unseen, size)
        if given is None:
            raise BadInput("Your function gives nothing back: its last line needs `return`.")
        if abs(given - right) > 1e-6:
            slips = {
                1 - right: "That is the chance of a miss: take it from 1.",
                100 * right: "Give it from 0 to 1, not out of 100.",
                Fraction(
                    copies * size, unseen
                ): "Adding chances counts a hand with two copies twice.",
            }
            why = next((why for slip, why in slips.items() if abs(given - slip) < 1e-6), "")
            raise BadInput(
                f"With {copies} copies among {unseen} cards and a hand of {size}, you give "
                f"{float(given):.3f}, but it is {float(right):.3f}. "
                f"{why or 'Count the misses first.'}"
            )
    return Reply("It agrees with the game's own odds on five cases, the two edges included.")


lesson.part("Simulate", 5)
lesson.say("""
    Some questions are too tangled to count. Then we do what you did with the deck, but let the
    computer shuffle. That is a **simulation**.
""")
TRIALS = 10, 100, 1_000, 10_000


@lesson.guess(
    "How many shuffles does it take to pin the chance down to within 3 points either way?",
    pick(*(f"About {trials:,}" for trials in TRIALS)),
)
def how_many_shuffles():
    rng = Chance(2)
    hits = [7 in rng.sample(UNSEEN, 13) for _ in range(TRIALS[-1])]
    estimates = {n: rate(hits[:n]) for n in (10, 30, 100, 300, 1_000, 3_000, 10_000)}
    margins = {n: 50 * (each.high - each.low) for n, each in estimates.items()}
    enough = next(n for n in TRIALS if margins[n] <= 3)
    exact = 1 - count_every_hand()[0]
    chart = lines(
        f"After {enough:,} shuffles the tally is good to {margins[enough]:.1f} points either way",
        "Simulated: fair shuffles of the 39 unseen cards. Whiskers are 95% intervals.",
        {"simulated": estimates, "exact": dict.fromkeys(estimates, exact)},
        "shuffles so far",
        "share in which B holds a 7",
        xaxis={"type": "log", "tickvals": list(estimates), "tickformat": ","},
    )
    meaning = f"""
        After 100 shuffles the margin is {margins[100]:.0f} points, and after 10,000 it is
        {margins[10_000]:.1f}. A hundred times the work buys only ten times the precision. That is
        why designers give this kind of playtest to bots, and keep people for what bots cannot feel.
    """
    return Reveal(f"about {enough:,}", meaning, chart)


lesson.part("Test the designer", 12)
lesson.say("""
    The designer's diary makes three claims about chances. Our bot `greedy` will test them: it
    knocks at random, and always takes its longest escape.
""")


def watch_four_players():
    return watch(BathroomWindow(players=4), bots="greedy", games=200)


def has_a_safe_knock(view):
    unseen = {card.rank for card in view.unseen}
    return any(
        knock.card.rank not in unseen | {card.rank for card in view.known[knock.target]}
        for knock in view.legal_actions()
    )


@lesson.guess(
    """
    "Any knock can backfire", he says. Imagine remembering every card played. On what share of your
    turns would you have a knock that you *know* cannot backfire?
    """,
    PERCENT,
    watch_four_players,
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
    stages |= {"turns 2 to 10": safe(2, 10), "11 to 20": safe(11, 20)}
    stages["21 and later"] = late = safe(21, 10**6)
    chart = bars(
        f"Late in a game, {late.value:.0%} of turns offer a knock that cannot backfire",
        simulated(len(games), "four greedy bots"),
        stages,
        "share of turns with a knock known to be safe",
    )
    meaning = """
        Once you can place all four cards of a rank, you know who cannot answer it. Your own hand,
        the cards that left the game and the cards that people picked up all help.

        > **The designer's claim:** any knock can backfire on the spot. **Verdict: true only at
        > the start.** A player with a good memory soon has a safe knock on most turns.
    """
    return Reveal(safe(1, 10**6).text(".0%"), meaning, chart)


def play_many_games():
    return simulate(BathroomWindow(players=4), bots="greedy", games=2000)


@lesson.guess(
    "Take the biggest escape in each four-player game. How many cards does it shed, on average?",
    number(13, "cards"),
    play_many_games,
)
def biggest_escape(games):
    longest, big = games.longest_escape, rate(games.longest_escape >= 7)
    groups = {"4 or fewer": (0, 4), "5 or 6": (5, 6), "7 or 8": (7, 8), "9 or more": (9, 13)}
    chart = bars(
        f"In {big.value:.0%} of games, someone sheds seven cards or more at once",
        simulated(len(games), "four greedy bots"),
        {f"{name} cards": rate(longest.between(*ends)) for name, ends in groups.items()},
        "share of games whose biggest escape was this long",
    )
    meaning = f"""
        A hand starts with 13 cards, and the record here is {longest.max()} in one escape.

        > **The designer's claim:** a bad knock can let an opponent shed a great many cards.
        > **Verdict: true.** Someone sheds seven or more in {big.text(".0%")} of games.
    """
    return Reveal(f"{mean(longest).text('.1f')} cards", meaning, chart)


def watch_rush_hour():
    return watch(RushHour(players=3, rounds=1), bots="greedy", games=200)


@lesson.guess(
    """
    His other game, *Rush Hour*, uses one deck too, and he says that its odds wear down as cards
    show. By the end of a round, for how many of the 13 ranks has one player seen all four cards?
    """,
    number(13, "ranks"),
    watch_rush_hour,
)
def wearing_down(games):
    def used_up(state):
        return 13 - len({card.rank for card in state.view(0).unseen})

    def after(turns):
        return mean(used_up(game[min(turns, len(game) - 1)]) for game in games)

    stages = {"at the deal": after(0), "after 9 turns": after(9), "after 18": after(18)}
    stages["at the end"] = end = after(10**6)
    chart = bars(
        "In a round, the ranks known to be used up grow from "
        f"{after(0).value:.1f} to {end.value:.1f}",
        simulated(len(games), "one round, three greedy bots, as seat A sees it"),
        stages,
        "average ranks with all four cards seen",
        ".1f",
    )
    meaning = """
        Dice forget: a six is as likely after three sixes as before. A deck remembers, since each
        card that shows is one fewer left to come.

        > **The designer's claim:** four copies of thirteen values give odds that wear down as cards
        > show. **Verdict: true.** These ranks now have no chance of being a hidden driver.
    """
    return Reveal(f"{end.text('.1f')} ranks", meaning, chart)


lesson.part("Give advice", 4)
lesson.write(
    "advice",
    """
    Tell a new player, in two sentences, how to choose a knock. Use one number from today, and say
    whether it was tallied, counted or simulated.
    """,
)
lesson.say(
    """
    Look for: knock with a rank of which you can place the most copies, and never with a rank that
    you saw the target pick up. A tallied or simulated number should come with its range. The usual
    first guess is 3 in 39 (one card, not thirteen) or one in three (one 7, not three).
    """,
    "note",
)


@lesson.tool("Finished early? Find the safest knock in this hand, or in any other.", [], "Open")
def explorer():
    return Reply(
        "Change the hand or the knock, and the chart follows.", lambda: WindowExplorer(HAND)
    )
