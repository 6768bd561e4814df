"""A small tally wobbles, and counting gives the exact chance."""

from itertools import combinations

import cardlib
from cardlib import BathroomWindow, Knock, cards, charts
from cardlib.chance import Chance
from cardlib.deck import RANK_SIGNS
from cardlib.errors import BadInput, counted
from cardlib.intervals import share
from cardlib.lessons.experiments import RANGES, likely, rate
from cardlib.lessons.script import PERCENT, Reply, Reveal, Script, Solution, WrongIdea, counts, pick

lesson = Script(
    2,
    goals=[
        "find a chance by trying it, and by counting",
        "say how far a small tally can be trusted",
        "use a chance to give a player advice",
    ],
    needs="a partner and a deck of cards with no jokers.",
    imports="from math import comb\n\nfrom cardlib import BathroomWindow, Knock",
    big_idea="""A few tries give only a rough idea of a chance. Many tries give a close one, and
    counting every case gives the exact one.""",
    statistics=[
        "experimental and theoretical probability",
        "listing outcomes",
        "“at least one”",
        "sample size and likely ranges (confidence intervals)",
    ],
    design=["risk in a player's decision", "hidden information"],
    opening="""Knock on a student with a 7. “If they have a 7 too, I have just helped them. How
    worried should I be?” Put the class in pairs, with a deck for each pair.""",
    recap="""Ask: “Whose likely range had the exact answer inside it?” Nearly every hand should go
    up. Then: “A friend played five games, and says that proves it. What do you tell them?”""",
)

VIEW = BathroomWindow(players=4).deal(seed=12).view(0)
HAND = " ".join(RANK_SIGNS[card.rank] for card in VIEW.hand)
UNSEEN = [card.rank for card in VIEW.unseen]
TOO_LOW = [
    WrongIdea(
        "Three 7s in 39 cards is about 8%.",
        "That is the chance for one card. B holds 13 cards, so has 13 tries at a 7.",
        (0, 15),
    ),
    WrongIdea(
        "B is one of three players, so it is one in three.",
        "That would be right if there were one other 7. There are three, and any of them will do.",
        (20, 40),
    ),
    WrongIdea(
        "There are three 7s and three players, so B must have one.",
        "Deal it a few times. One player often gets two 7s, which leaves another with none.",
        (90, 100),
    ),
]

lesson.part("Make a guess", 3, say="“No working out. I want your gut feeling.”")
lesson.say("""
    In *Out the Bathroom Window*, you get rid of a card by [[knocking:knock]] on someone with it.
    If they hold the same [[rank]], your knock [[backfires]]: they get rid of cards too.
""")
lesson.reading("A reminder of the rules", "written-rules", "Out the Bathroom Window")


@lesson.picture
def my_hand():
    """You are A, in a game for four. You are about to knock on B with your only 7."""
    return BathroomWindow(players=4).deal(seed=12).view(0)


lesson.write(
    "first_guess",
    "Do not work it out yet. What is the [[chance]] that B holds a 7? You can guess again later.",
    PERCENT,
    title="First guess: does B hold a 7?",
    answered_by="backfire",
    model=["Any guess will do. It is there to be compared with the second guess."],
    wrong=TOO_LOW,
)

lesson.part(
    "Try it with cards",
    12,
    say="""Write each pair's percentage on the board, and ask who did it wrong. Nobody did: that
    spread is what nine tries look like. Then add up the whole class on the projector.""",
    cut="Two shuffles are enough.",
)
lesson.say(
    f"""
    One way to find a chance is to try it several times, and keep a [[tally]].

    1. Take your hand out of the deck, in any suits: **{HAND}**.
    2. Shuffle the other 39 cards well, and deal them into three hands of 13.
    3. Knock on each hand with your 7. With no 7, it must [[surrender]]. With a 7, it can
       [[escape]]. If it also has 5 and 6, or 8 and 9, it can go out the [[window]].
    4. Tally each hand's best response. Do this for **three shuffles**, which makes nine knocks.
    """,
    "paper",
)


@lesson.tool(
    "Count each hand's best response.",
    counts("Surrender", "Simple escape", "Out the window"),
    "Show our tally",
    *(3, 2, 4),
    title="Our knocks",
)
def tally(surrenders, simple, windows):
    knocks = surrenders + simple + windows
    if not knocks:
        raise BadInput("Tally a knock first: press +1 beside what happened.")
    backfired = share(simple + windows, knocks)
    chart = charts.bars(
        f"You tallied {counted(knocks, 'knock')}, and {simple + windows or 'none'} backfired",
        f"Counted from your own tally. {RANGES}",
        {"backfired": backfired},
        "share of knocks",
    ).update_xaxes(range=[0, 1])
    text = f"""
        **{backfired.value:.0%} of your knocks backfired.** Other shuffles would give a different
        tally, so the true chance could be anywhere from **{likely(backfired)}**. That is your
        [[likely range]], shown by the thin line on the bar. More knocks make it narrower.
    """
    return Reply(text, chart, f"Backfired: {backfired.text('.0%')}")


lesson.say(
    """
    Three hands from one shuffle share the three 7s, so they vary a little less than three separate
    shuffles would. The likely range is therefore on the safe side.
    """,
    "note",
)

lesson.part(
    "Count every case",
    11,
    say="Have them lay the four cards on the desk, and write out every pair before they answer.",
    cut="Do the first exercise together on the board.",
)
lesson.say("""
    A tally changes every time that you do it. Counting does not. You list every hand that B could
    hold, and see how many of them have a 7. Start small, with four real cards on your desk.
""")


def holds_a_seven(unseen, hand_size):
    return 100 * float(1 - cardlib.odds.longest_escape("7", hand_size, cards(unseen))[0])


@lesson.exercise(
    "B is dealt two of these four cards: **7, 8, 9, K**. What is the chance that B gets the 7?",
    PERCENT,
    title="One 7 in four cards",
    hints=["Write out every pair: 7 8, 7 9, and so on.", "There are six. How many have the 7?"],
)
def one_seven():
    pairs = [" ".join(pair) for pair in combinations("789K", 2)]
    return Solution(
        holds_a_seven("7 8 9 K", 2),
        f"The possible hands are {', '.join(pairs)}. Three of the six have the 7.",
        {
            holds_a_seven("7 8 9 K", 1): "That is the chance for one card, but B gets two.",
            100 * (1 - 0.75**2): "That would be right if the first card went back in the pile.",
            100 / 6: "There are six hands, but more than one of them has the 7.",
        },
        "List all the pairs. What percentage of them have a 7?",
        margin=1,
    )


@lesson.exercise(
    "Now B is dealt two of **7♠, 7♥, 9, K**. What is the chance that B gets at least one 7?",
    PERCENT,
    title="Two 7s in four cards",
    hints=["There are six pairs again.", "It is quicker to count the pairs with *no* 7."],
)
def two_sevens():
    answer = holds_a_seven("7 7 9 K", 2)
    return Solution(
        answer,
        """
        Only 9 K has no 7, so five hands out of six have one. When a question says *at least one*,
        it is quickest to count the misses.
        """,
        {
            100: "Adding 50% for each 7 counts the hand 7♠ 7♥ twice. Could B get no 7 at all?",
            75: "That treats the cards like two coin tosses. But a dealt card cannot come again.",
            50: "Half of the cards are 7s, but B gets two tries at one.",
            400 / 6: "That is the chance of *exactly* one 7. A hand with both counts too.",
            100 - answer: "That is the chance of *no* 7. You are one step away.",
        },
        "List all six pairs, and cross out any with no 7. What percentage are left?",
        margin=1,
    )


def count_every_hand():
    view = BathroomWindow(players=4).deal(seed=12).view(0)
    return cardlib.odds.after_knock(view, Knock("7", target=1))


@lesson.guess(
    """
    Back to the real knock. There are 39 cards that you cannot see, and three of them are 7s. B
    holds 13 of the 39. Guess again: what is the chance that B holds a 7?
    """,
    PERCENT,
    count_every_hand,
    title="Second guess: does B hold a 7?",
    wrong=TOO_LOW,
)
def backfire(chances):
    answered = float(1 - chances[0])
    window = sum(chance for length, chance in chances.items() if length > 1)
    chart = charts.bars(
        f"The knock backfires {answered:.0%} of the time",
        "Exact, if every deal of the unseen cards is equally likely.",
        {"surrender": chances[0], "simple escape": chances[1], "out the window": window},
        "chance that this is B's best response",
    )
    meaning = f"""
        Count the misses again. Of the 39 hidden cards, 26 are *not* in B's hand. The chance that
        all three 7s are among those is 26/39 × 25/38 × 24/37, which is {1 - answered:.0%}. The rest
        of the time, B has a 7. Was this answer inside the likely range from your tally?
    """
    return Reveal(f"{answered:.0%}", meaning, chart, 100 * answered)


lesson.part(
    "How many tries are enough?",
    9,
    say="“Nine tries gave us a wide range. How many would you want before you bet on it?”",
    cut="Set the advice as homework.",
)
lesson.say("""
    Some questions are too tangled to count. Then we go back to shuffling and tallying, but let the
    computer do it. That is called a [[simulation]].
""")
TRIALS = {f"About {tries:,}": tries for tries in (10, 100, 1_000, 10_000)}


@lesson.guess(
    """
    You want a narrow likely range, such as 47% to 53%: no more than 3 either side of the middle.
    How many shuffles does that take?
    """,
    pick(*TRIALS),
    title="How many shuffles?",
    wrong=[
        WrongIdea(
            "A hundred tries is plenty.",
            "Add up the class's tallies, which come to about a hundred, and read out the range.",
            "About 100",
        )
    ],
)
def how_many_shuffles():
    rng = Chance(2)
    hits = [7 in rng.sample(UNSEEN, 13) for _ in range(max(TRIALS.values()))]
    found = {tries: rate(hits[:tries]) for tries in TRIALS.values()}
    answer = next(words for words, n in TRIALS.items() if found[n].high - found[n].low <= 0.06)
    chart = charts.bars(
        "More shuffles make the likely range narrower",
        f"Simulated: fair shuffles of the 39 unseen cards. {RANGES}",
        {f"{tries:,} shuffles": each for tries, each in found.items()},
        "share of shuffles in which B holds a 7",
    )
    meaning = f"""
        After 100 shuffles the range is still {likely(found[100])}. After 1,000 it is
        {likely(found[1_000])}. Nobody wants to shuffle that often, so designers give this kind of
        test to a computer.
    """
    return Reveal(answer.lower(), meaning, chart, answer)


lesson.write(
    "advice",
    """
    Tell a new player, in two sentences, how to choose a card to knock with. Use one number from
    today, and say whether it was tallied, counted or simulated.
    """,
    title="Advice for a new player",
    model=[
        "Knock with a rank that you hold several of, because fewer are left for the target to "
        "have. If you hold only one, the knock backfires 72% of the time, which we counted exactly."
    ],
    rubric=[
        "Gives sensible advice.",
        "Supports it with a number from the lesson.",
        "Also says how the number was found, with its range if it was tallied or simulated.",
    ],
    wrong=[
        WrongIdea(
            "It was 72% and it did not happen, so the number is wrong.",
            "About three knocks in ten should get through. Look at the whole class's tally.",
        )
    ],
)
