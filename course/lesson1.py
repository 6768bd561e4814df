# These functions become notebook cells, which carry no annotations.
# ruff: noqa: ANN001, ANN002, ANN201, ANN202
from cardlib import BathroomWindow, Knock, RushHour, cards, simulate
from cardlib.charts.lessons import bars
from cardlib.errors import BadInput
from cardlib.intervals import mean
from cardlib.lessons.experiments import rate, simulated
from cardlib.lessons.script import PERCENT, Reply, Reveal, Script, Solution, number, pick

lesson = Script(
    1,
    goals=[
        "find the questions that a rule sheet leaves open",
        "show, with evidence, that a ruling changes a game",
        "write a rule that can be read in only one way",
    ],
    needs="a deck of cards for each group of four, and the sheet *Two games, as the designer "
    "wrote them*.",
    imports="from cardlib import BathroomWindow, Knock, RushHour, simulate\n"
    "from cardlib.lessons import Lesson",
)

lesson.part("Play from the sheet", 15)
lesson.say("""
    A designer cannot sit at every table, so the rule sheet has to answer for them. Today you test
    one. Here is its own example from *Out the Bathroom Window*: A has knocked on B with a 3, and B
    can escape by laying 6, 5, 4, 3.
""")


@lesson.picture
def shown_1195():
    game = BathroomWindow(players=2)
    return game.position(hands=["3 9 K", "3 4 5 6 Q"]).apply(Knock("3", target=1))


lesson.say(
    """
    1. Read the rules of *Out the Bathroom Window* once. Deal, and play for ten minutes. You need
       not finish.
    2. Whenever someone asks "Can I…?" or "What if…?", look at the sheet.
    3. If the sheet does not say, you have found a **gap**. Agree on an answer, called a **ruling**,
       write both down, and play on. Do not ask the teacher, or another table.
    """,
    "paper",
)
lesson.write(
    "gaps",
    "What did the sheet not tell you, and what did your table decide? Aim for three gaps.",
    "The gaps that we found",
    "Our rulings",
)
lesson.say(
    """
    Give out `print/written-rules.html` only, and keep the one-page rules for the end. Answer every
    question with "What does the sheet say?" At ten minutes, take one gap from each table, and find
    two tables that ruled differently. Gaps to expect: one deck or two for four players; may you
    pass; who knocks next; is the ace high; may a straight run upward; may the answer card sit in
    the middle; may the knocked card fill a hole; does knocking with your last card win at once.
    """,
    "note",
)

lesson.part("Two gaps in Window", 18)
lesson.say("""
    A computer cannot shrug and carry on, so we had to fill every gap before it could play. That
    lets us ask something that one table cannot: does a ruling *matter*? We deal the same cards
    under both readings, and let bots play. Our bot `greedy` knocks at random, and always takes its
    longest escape.

    ### Where does the answer card go?
""")


@lesson.picture
def shown_2885():
    return BathroomWindow(players=2).position(hands=["3 K", "2 3 4 5"]).apply(Knock("3", target=1))


def responses(hand, *rules):
    game = BathroomWindow(players=2).with_rules(*rules)
    return game.position(hands=["3 K", hand]).apply(Knock("3", target=1)).legal_actions()


@lesson.exercise(
    """
    The sheet says that a straight must *finish on* the answer card. Could B lay 2, 4 and then 3?
    We ruled no: the answer card is one **end** of the straight. Under our ruling, how many
    different responses does B have, holding 2 3 4 5 and knocked with a 3?
    """,
    number(20, "responses"),
    hints=[
        "There are three kinds of response. Try each kind in turn.",
        "A straight needs three cards or more. Look up from the 3, and then down from it.",
    ],
)
def count_responses():
    ours, theirs = len(responses("2 3 4 5")), len(responses("2 3 4 5", "middle_answer"))
    return Solution(
        ours,
        f"B can surrender, play the 3 alone, or lay 5, 4, 3. The other reading gives B {theirs}.",
        {
            ours - 1: "One is missing. What may you *always* do, even if you could escape?",
            ours + 1: "One too many. A straight needs three cards, and the 3 must be at its end.",
            theirs: "That is the other reading. Leave out straights with the 3 in the middle.",
        },
        "List them one by one: a surrender, then simple escapes, then straights that end on the 3.",
    )


def play_both_readings():
    game = BathroomWindow(players=4)
    ours = simulate(game, bots="greedy", games=500)
    theirs = simulate(game.with_rules("middle_answer"), bots="greedy", games=500)
    return ours, theirs


LENGTHS = "Much shorter: by a quarter or more", "A little shorter", "No different", "Longer"


@lesson.guess(
    "Suppose that the answer card may lie anywhere in the straight. "
    "What are four-player games like?",
    pick(*LENGTHS),
    play_both_readings,
)
def middle_answer(tables):
    ours, theirs = (mean(games.turns) for games in tables)
    change = mean(tables[1].turns - tables[0].turns)
    cut = -change.value / ours.value
    answer = LENGTHS[2 if change.covers(0) else 3 if cut < 0 else 0 if cut >= 0.25 else 1]
    chart = bars(
        f"With the answer card allowed in the middle, games are {abs(cut):.0%} "
        + ("shorter" if cut > 0 else "longer"),
        simulated(ours.n, "four greedy bots, the same deals"),
        {"at an end (our ruling)": ours, "anywhere": theirs},
        "average turns in a game",
        ".1f",
    )
    meaning = f"""
        The average game changes by {change.text("+.1f")} turns. More straights are legal, so hands
        empty sooner. The range in brackets is how sure we can be after {ours.n} games: it is a
        **95% interval**. When it leaves out zero, the change is unlikely to be luck.
    """
    return Reveal(answer.lower(), meaning, chart)


lesson.say("""
    ### Who knocks next?

    "The turn moves to the left" does not say *from whom*, once two people have played a card. We
    ruled that it moves on from the knocker. At some tables, whoever was knocked on goes next.
""")


def let_the_target_lead():
    game = BathroomWindow(players=4)
    ours = simulate(game, bots="greedy", games=500)
    theirs = simulate(game.with_rules("target_leads"), bots="greedy", games=500)
    return ours, theirs


@lesson.guess(
    """
    We give a game up after 100 surrenders in a row. If whoever was knocked on knocks next, what
    share of four-player games are given up?
    """,
    PERCENT,
    let_the_target_lead,
)
def target_leads(tables):
    ours, theirs = (rate(games.ending == "stalled") for games in tables)
    chart = bars(
        f"When the target knocks next, {theirs.value:.0%} of games stall, against {ours.value:.0%}",
        simulated(ours.n, "four greedy bots, the same deals"),
        {"the knocker's left (our ruling)": ours, "the target": theirs},
        "share of games given up",
    )
    meaning = """
        Follow one surrender. The target takes a card, and at once knocks one away. It goes round
        like a hot potato, and no hand stays any smaller. Only escapes make progress, and those can
        dry up. A ruling that sounds like table manners decides whether the game ends.
    """
    return Reveal(theirs.text(".0%"), meaning, chart)


def telling_hand():
    """B's hand, as text such as "9 10 J"."""
    # your code here
    return "2 3 4"


@lesson.code(
    """
    A knocks with a 3. Find a hand that B can get rid of in one go under `middle_answer`, but not
    under our ruling. A position that tells two readings apart is a **test case**.
    """,
    telling_hand,
    hints=[
        "The whole hand must be one straight, with a 3 in it.",
        'Put cards on both sides of the 3, and give them back as text: `return "…"`.',
    ],
)
def test_case(attempt):
    if not attempt():
        raise BadInput('Your function gives nothing back. End it like this: `return "9 10 J"`.')
    hand = cards(attempt())

    def goes_out(*rules):
        return any(len(getattr(way, "cards", ())) == len(hand) for way in responses(hand, *rules))

    if goes_out():
        raise BadInput("B can shed all of that under our ruling too: the 3 is alone, or at an end.")
    if not goes_out("middle_answer"):
        raise BadInput("B keeps a card under both readings. Make it one straight that holds a 3.")
    return Reply("With that hand, one table says that B has won, and the next says play on.")


lesson.part("Two gaps in Rush Hour", 12)
lesson.say("""
    Now read the sheet's second game, and lay out its example with your own cards. On screen, A's
    driver is the 7, so A would like to lay the 8 on the 9, and later a 7 on that 8.
""")


@lesson.picture
def shown_8654():
    game = RushHour(players=2, rounds=1)
    return game.position(hands=["7 8 Q", "2 4 6"], drivers="7 K", exits="9 A A 5 5 J")


def close_the_exits():
    game = RushHour(players=3, rounds=1)
    ours = simulate(game, bots="greedy", games=500)
    theirs = simulate(game.with_rules("exit_closes"), bots="greedy", games=500)
    return ours, theirs


POINTS = "More points", "About the same", "Fewer points"


@lesson.guess(
    """
    What happens to an exit after someone scores on it? The sheet is silent, and we leave it there.
    Suppose instead that it is replaced from the driver pile. What is scored in a round?
    """,
    pick(*POINTS),
    close_the_exits,
)
def exit_closes(tables):
    points = [games.filter(like="score_").sum(axis=1) for games in tables]
    change = mean(points[1] - points[0])
    chart = bars(
        f"Replacing each exit that scores changes a round's points by {change.value:+.1f}",
        simulated(change.n, "one round, three greedy bots, the same deals"),
        {"the exit stays (our ruling)": mean(points[0]), "it is replaced": mean(points[1])},
        "average points in a round, all players together",
        ".1f",
    )
    meaning = f"""
        The change is {change.text("+.1f")} points a round. A fresh exit sounds like a fresh chance.
        But each point now takes two cards from the pile, a driver and an exit, so the drivers run
        out twice as fast. The effect of a rule often turns up somewhere that the rule never
        mentions.
    """
    return Reveal(
        POINTS[1 if change.covers(0) else 0 if change.value > 0 else 2].lower(), meaning, chart
    )


def count_turns():
    return simulate(RushHour(players=2, rounds=1), bots="greedy", games=2000)


BLAME = "The designer is wrong", "The short rounds all come from a ruling of ours", "There are none"


@lesson.guess(
    """
    The sheet does not say what to do if nobody can lay a card. We let players pass, and end the
    round when all pass in a row: **gridlock**. The designer says that a round lasts at least nine
    turns for a player. We look for rounds in which nobody has nine. What will they show?
    """,
    pick(*BLAME),
    count_turns,
)
def nine_turns(games):
    short = games.turns <= 8 * 2  # the starter's ninth turn is the round's seventeenth
    out = games.ending == "out"
    figures = {"someone went out": rate(out[short]), "gridlock (our ruling)": rate(~out[short])}
    chart = bars(
        f"Of {short.sum():,} short rounds, {(short & out).sum()} ended by going out",
        f"Simulated: {len(games):,} rounds, two greedy bots. Whiskers are 95% intervals.",
        figures,
        "how the rounds in which nobody had nine turns ended",
    )
    meaning = f"""
        Short rounds do happen, in {rate(short).text(".0%")} of these games, but only by gridlock.
        Before you blame a designer, check whose rule you were testing.

        > **The designer's claim:** a round lasts nine turns at least. **Verdict: true** of the game
        > that he describes. You hold nine cards and lay one a turn, so going out takes nine turns.
    """
    answer = BLAME[0 if (short & out).any() else 1 if short.any() else 2]
    return Reveal(answer.lower(), meaning, chart)


lesson.part("Close a gap", 5)
lesson.write(
    "my_rule",
    """
    Choose one gap. Write the sentence that you would add to the sheet, with an example in cards.
    Then swap with a neighbour, and try to misread theirs on purpose.
    """,
    "My rule, with an example",
    "How my neighbour misread it, and my fix",
)
lesson.say(
    """
    Look for a sentence that settles the case both ways (what is allowed, and what is not), and an
    example at the boundary, such as 2 3 4 rather than 3 4 5. Now give out `print/rules.html`: each
    dagger on it marks a gap. Neither reading of a gap is "wrong". The designer may have meant
    either.
    """,
    "note",
)
