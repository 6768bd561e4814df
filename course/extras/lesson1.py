import cardlib
from cardlib import BathroomWindow, cards, charts
from cardlib.errors import BadInput
from cardlib.intervals import mean
from cardlib.lessons.experiments import budget, simulated
from cardlib.lessons.script import Reply, Reveal, WrongIdea, pick, script

from ..lesson1 import lesson, responses

lesson.extra("Test another ruling", 6)


def play_both_readings():
    game, games = BathroomWindow(players=4), budget(500, 200)
    ours = cardlib.simulate(game, bots="greedy", games=games)
    theirs = cardlib.simulate(game.with_rules("middle_answer"), bots="greedy", games=games)
    return ours, theirs


LENGTHS = "Much shorter: by a quarter or more", "A little shorter", "No different", "Longer"


@lesson.guess(
    """
    Suppose that the [[answer card]] may be anywhere in the [[straight]], even in the middle. What
    happens to the length of a four-player game?
    """,
    pick(*LENGTHS),
    play_both_readings,
    title="The answer card in the middle",
    wrong=[
        WrongIdea(
            "More straights must make games much shorter.",
            "The hands shrink faster at first. But small hands hold few straights, so the end of "
            "the game is as slow as ever.",
            LENGTHS[0],
        )
    ],
)
def middle_answer(tables):
    ours, theirs = (mean(games.turns) for games in tables)
    change = mean(tables[1].turns - tables[0].turns)
    cut = -change.value / ours.value
    answer = LENGTHS[2 if change.covers(0) else 3 if cut < 0 else 0 if cut >= 0.25 else 1]
    chart = charts.bars(
        f"The average game goes from {ours.value:.0f} turns to {theirs.value:.0f}",
        simulated(ours.n, "four greedy bots for each bar, on the same deals"),
        {"only at an end (our ruling)": ours, "anywhere": theirs},
        "average turns in a game",
        ".0f",
    )
    meaning = """
        More straights are allowed, so hands empty a bit sooner. Some rulings change a game a little
        and some change it a lot, and you often cannot tell which until you test them.
    """
    return Reveal(answer.lower(), meaning, chart, answer)


def telling_hand():
    """B's hand, as text such as "9 10 J"."""
    # your code here
    return "2 3 4"


@lesson.code(
    """
    A knocks with a 3. Find a hand that B can get rid of in one go if the answer card may be in the
    middle, but not under our ruling. Programmers call an example like this a *test case*.
    """,
    telling_hand,
    title="A test case",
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
        raise BadInput("B can lay all of that under our ruling too: the 3 is alone, or at an end.")
    if not goes_out("middle_answer"):
        raise BadInput("B keeps a card under both readings. Make it one straight that holds a 3.")
    return Reply("With that hand, one table says that B has won, and the next says play on.")


lesson.retire(script(5).questions["exit_closes"])
lesson.retire(script(5).questions["nine_turns"])
