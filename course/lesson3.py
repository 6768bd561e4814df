"""Two-player Window often cannot end. Students prove it, and aim a rule card at it."""

import cardlib
from cardlib import BathroomWindow, RuleCard, charts
from cardlib.errors import BadInput, counted
from cardlib.intervals import share
from cardlib.lessons.experiments import budget, likely, rate, simulated
from cardlib.lessons.script import PERCENT, Reply, Reveal, Script, Solution, WrongIdea, counts, pick

GAME = BathroomWindow(players=2)
MODEL_CARD = RuleCard(when="surrender", who="other", then="discard", name="Good riddance")

lesson = Script(
    3,
    goals=[
        "tell a game that is unlucky from one that cannot end",
        "measure how often a flaw happens",
        "aim a rule at that flaw, and test it",
    ],
    needs="a partner and a deck of cards with no jokers.",
    imports="from cardlib import BathroomWindow",
    big_idea="""A game needs something that pushes it toward its end, whatever the players choose.
    If nothing has to run out, the game may never finish.""",
    statistics=["estimating a percentage by simulation", "proof against evidence", "pooling data"],
    design=["testing the extremes", "deadlock", "aiming a rule at a flaw"],
    opening="""“The sheet says that this game works for two players. Let's see if it does.” Put the
    class in pairs, with a deck for each pair. Do not say what will happen.""",
    recap="""Have two rules read out, and ask of each: “What has to run out now?” Tell them to keep
    their hand-ins, because lesson 6 starts from today's rule.""",
)

lesson.part(
    "Play with two",
    12,
    say="""When a pair says “this is going nowhere”, ask: “Are you unlucky, or is it impossible?”
    Have them leave a stuck game face up. Count both endings by a show of hands.""",
    cut="Stop after eight minutes, and play the ending with both hands face up.",
)
lesson.say("""
    The rule sheet says that *Out the Bathroom Window* works for two to eight players. Designers
    often test with three or four, so trouble likes to hide at the edges. Today you test it with
    two.
""")
lesson.reading("A reminder of the rules", "written-rules", "Out the Bathroom Window")
lesson.say(
    """
    1. Deal the whole deck, 26 cards each. Sort your hand by [[rank]], and play to win.
    2. If there are ten [[surrenders]] in a row, call the game **stuck**. Put both hands face up,
       and talk about why it happened.
    """,
    "paper",
)


@lesson.tool(
    "Count how your game ended. If there is time, play another.",
    counts("Someone went out", "Stuck"),
    "Show our tally",
    *(0, 1),
    title="How our games ended",
)
def tally(out, stuck):
    if not out + stuck:
        raise BadInput("Play a game first, then press +1 beside how it ended.")
    found = share(stuck, out + stuck)
    text = f"""
        You got stuck in {stuck} out of {counted(found.n, "game")}. From that alone, the true chance
        could be anywhere from {likely(found)}. That is a very wide [[likely range]]. What
        did the pair next to you get?
    """
    return Reply(text, note=f"Stuck: {found.text('.0%')}")


@lesson.live
def on_screen():
    """No deck, or no partner? Play here, against the computer."""
    return cardlib.play(BathroomWindow(players=2), seats=["human", "greedy"])


lesson.part(
    "Unlucky, or impossible?",
    8,
    say="“Lay out the four cards, and try to lose on purpose.” Take guesses before the reveal.",
    cut="Play the four cards at the front, with two volunteers.",
)


@lesson.picture
def four_cards_left():
    """Only four cards are left in this game. Lay them out, and try it."""
    position = BathroomWindow(players=2).position(hands=["2 5", "3 4"])
    return position.frames()[0]  # as it is laid out


FUTURES = (
    "A can force a win",
    "B can force a win",
    "Someone can win, but only if the other slips",
    "Nobody can ever go out, whatever they do",
)
LABELS = "A can make sure of winning", "B can make sure of winning", *FUTURES[2:]


@lesson.exercise(
    "**A holds 2 and 5. B holds 3 and 4.** A knocks next. What can happen?",
    pick(*FUTURES, labels=LABELS),
    title="Four cards left",
    hints=[
        "Can either player ever answer a knock?",
        "To win, you must knock with your last card. How many cards does A hold at each turn?",
    ],
)
def two_and_two():
    state = GAME.position(hands=["2 5", "3 4"])
    return Solution(
        FUTURES[3 if state.ending == "deadlock" else (*cardlib.solve(state).winners, 2)[0]],
        """
        No rank appears twice, so every knock is a surrender. A gives a card away and gets one back,
        for ever. Nobody ever knocks with their last card. A position like this is a [[deadlock]],
        and you have proved it without playing a whole game.
        """,
        {
            FUTURES[0]: "A gets down to one card. But what does B do before A can knock with it?",
            FUTURES[1]: "B has to pick up A's card first. How many cards does B hold then?",
            FUTURES[2]: "Try to lose on purpose! Is there any knock that can be answered?",
        },
    )


def two_greedy_players():
    return cardlib.simulate(BathroomWindow(players=2), bots="greedy", games=budget(1000, 600))


@lesson.guess(
    """
    Now for whole games. Two [[greedy bots]] play with the whole deck, as you
    did. They knock at random, and always take their longest [[escape]]. In what percentage of their
    games does nobody ever [[go out]]?
    """,
    PERCENT,
    two_greedy_players,
    title="How often does nobody win?",
    wrong=[
        WrongIdea(
            "A deadlock is a freak event.",
            "Look at a stuck game's cards. Each straight leaves odd cards behind with no partner.",
            (0, 35),
        )
    ],
)
def nobody_out(games):
    stuck = rate(games.ending != "out")
    chart = charts.bars(
        f"Nobody goes out in {stuck.value:.0%} of two-player games",
        simulated(len(games), "two greedy bots"),
        {"nobody goes out": stuck, "someone goes out": rate(games.ending == "out")},
        "share of games",
    )
    meaning = """
        Cards are answered in pairs, but a [[straight]] takes just one card from each of its other
        ranks. That leaves odd cards with no partner, and in the end they are all that is left.
        This is not bad luck or bad play. It is a [[flaw]] in the rules.
    """
    return Reveal(f"about {stuck.value:.0%}", meaning, chart, 100 * stuck.value)


lesson.part(
    "Aim a rule at it",
    15,
    say="""Ask a stuck pair: “In the four-card game, what would have to happen for it to end?” Ask a
    pair whose games all finish: “Who wins them? Is it still a game?”""",
    cut="Stop at the first rule that helps, and set the writing as homework.",
)
lesson.say(
    """
    Your aim is that **two-player games finish, and are still worth playing**. Look at the four
    cards again. What could happen after a surrender, so that the players do not just go round in
    a circle? Write your idea as a [[rule card]].
    """,
    "paper",
)
lesson.rules(
    "my_card",
    """
    Press **Invent a rule**, build it from the menus, and then press **Test my rules**. Bots play
    the same deals with it and without it, which makes it a [[fair test]]. Try a few ideas, and
    leave your best one here. You will use it in lesson 6.
    """,
    GAME,
    title="My rule",
    on_paper="Write your rule on the card. Keep it, because you will use it in lesson 6.",
    example=[GAME.with_rules(MODEL_CARD)],
    model=[f"{MODEL_CARD} Any rule that aims at the deadlock will do."],
)
lesson.write(
    "my_fix",
    """
    Explain your rule. A change that you were not aiming for is called a [[side effect]]: did the
    test show one?
    """,
    "My rule, and how many games finished with it",
    "Why it helps the game to end, and what it might spoil",
    title="Why my rule works",
    model=[
        "After a surrender, the knocker also discards a card. Games that finish went from about "
        "35% to 100%.",
        "Every turn now takes a card out of the game, so the hands must run out. But games are "
        "much shorter, and dumping cards may matter more than making a big straight.",
    ],
    rubric=[
        "States a rule that is aimed at the deadlock.",
        "Gives the test's figure, and says why the rule helps or fails.",
        "Also names a side effect, or a cost to the players.",
    ],
    wrong=[
        WrongIdea(
            "Just say that whoever has fewer cards wins.",
            "That names a winner, but when do you stop? Would the last ten turns be any more fun?",
        ),
        WrongIdea(
            "Every game finishes, so it is fixed.",
            "Who wins those games, and how long do they last? What does the test say it cost?",
        ),
    ],
)
