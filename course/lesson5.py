# These functions become notebook cells, which carry no annotations.
# ruff: noqa: ANN001, ANN201, ANN202
from itertools import pairwise

from cardlib import RushHour, odds, simulate
from cardlib.charts.lessons import bars
from cardlib.charts.timelines import exit_moves, lanes_chart
from cardlib.errors import BadInput
from cardlib.intervals import mean, ratio
from cardlib.lessons import watch
from cardlib.lessons.experiments import rate, simulated
from cardlib.lessons.script import PERCENT, Field, Reply, Reveal, Script, Solution, counts, number

lesson = Script(
    5,
    goals=[
        "link a feeling to the rule that causes it",
        "tell a claim that bots can test from one that only people can judge",
        "write a playtest question that does not lead the witness",
    ],
    needs="a group of three, a deck of cards, and the one-page rules.",
    imports="from cardlib import RushHour, simulate\nfrom cardlib.lessons import Lesson, watch",
)

lesson.part("Play one round", 15)
lesson.say("""
    A game's **theme** is what it is about. Its **mechanics** are what you actually do. When the two
    fit, the rules alone give you the feeling. *Rush Hour* is about traffic: you are A, your driver
    is secret, and you need one of the six exits to show the same rank.
""")


@lesson.picture
def shown_1294():
    return RushHour(players=3, rounds=1).deal(seed=1).view(0)


lesson.write(
    "three_words",
    "Before you play: give three words for how real rush-hour traffic feels.",
    Field("line", "My three words"),
)
lesson.say(
    """
    Play **one round**. Deal a secret driver each, six exits, and nine cards each. Lay a card on an
    exit one rank above or below it, or pass. When any exit matches your driver, score it and draw
    another. Stop when someone has no cards, or everyone passes in a row.
    """,
    "paper",
)


@lesson.tool(
    "Keep your own tally as you play, and keep it secret.",
    counts("I scored by my own card", "I scored by someone else's, or by luck", "I was cut off"),
    "Show my tally",
    *(1, 3, 2),
)
def tally(planned, lucky, cut_off):
    points = planned + lucky
    if not points + cut_off:
        raise BadInput("Tally something first: press +1 beside what happened.")
    text = f"""
        You made {planned} of your {points} points happen, and tallied {cut_off} for being cut off.
        Now ask your table: did the people who cut you off know that they had?
    """
    return Reply(text)


lesson.say(
    """
    "Cut off" means that someone covered an exit that the student was about to use. A table that
    jams early should deal again, and remember what jammed it. If no table has finished after ten
    minutes, stop anyway.
    """,
    "note",
)

lesson.part("Crawling along", 7)


@lesson.exercise(
    """
    Your driver is a **7**, and the nearest exit shows a **10**. How many cards must be laid on it,
    at the least, before you score?
    """,
    number(13, "cards"),
    hints=["Lay it out. What can go on a 10?", "You score when the exit *shows* your rank."],
)
def route():
    game = RushHour(players=2, rounds=1)
    view = game.position(hands=["2", "3"], drivers="7 A", exits="10 J J Q Q K").view(0)
    steps = min(len(each.cards) for each in odds.routes(view))
    return Solution(
        steps,
        "A 9, an 8 and a 7. Between any two of your turns, two other people can undo your work.",
        {
            steps - 1: "That brings the exit to 8. It has to match your driver, not just touch it.",
            steps + 1: "The 10 is there already, and your driver is never laid.",
            1: "A card must be exactly one rank from the exit, so a 7 cannot go on a 10.",
        },
        "Each card moves the exit by one rank. Count the steps from 10 down to 7.",
    )


def watch_some_rounds():
    return watch(RushHour(players=3, rounds=1), bots="counter", games=200)


@lesson.guess(
    """
    Three `counter` bots each steer toward their own driver. About four cards land on each exit in a
    round. How many ranks from its start does an exit end up, on average?
    """,
    number(12, "ranks"),
    watch_some_rounds,
)
def drift(games):
    def travelled(game):
        return sum(abs(a.rank - b.rank) for a, b in zip(game[0].exits, game[-1].exits, strict=True))

    net = mean(travelled(game) / game[0].game.exits for game in games)
    laid = mean(len(game[-1].covered) / game[0].game.exits for game in games)
    meaning = f"""
        An exit takes {laid.value:.1f} steps, and most of them cancel out. (Simulated, over {net.n}
        rounds, with a 95% interval.) The chart shows the first of those rounds: read along a lane,
        and watch it creep forward and roll back. Much effort and little progress: is that like any
        of your three words?
    """
    return Reveal(f"{net.text('.1f')} ranks", meaning, lanes_chart(exit_moves(games[0][-1])))


def steps_to_go(exits, driver):
    """The fewest cards that bring one of the exits to the driver. All are ranks, from 1 to 13."""
    # your code here
    return min(abs(top - driver) for top in exits)


@lesson.code(
    "To study a feeling, turn it into a number. Write one for *how far from home am I?*",
    steps_to_go,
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
    return Reply("The next experiments use this very measure.")


def steps(state, seat):
    return steps_to_go([top.rank for top in state.exits], state.drivers[seat].rank)


def is_ready(state, seat):
    """Could this seat score with one card?"""
    driver = state.drivers[seat]
    return driver and steps(state, seat) == 1 and driver.rank in [c.rank for c in state.hands[seat]]


lesson.part("Cut off, and changing lanes", 9)


@lesson.guess(
    """
    The designer says that players block each other without knowing it. A bot is all set to score on
    its next turn: the exit is one rank away, and it holds the card. How often has that chance gone
    when its turn comes?
    """,
    PERCENT,
    watch_some_rounds,
)
def blind_blocking(games):
    def fates(game):
        for turn, state in enumerate(game[1:-3], 1):
            seat, later = game[turn - 1].to_move, game[turn + 2]
            if is_ready(state, seat):
                scored = later.scores[seat] > state.scores[seat]
                yield "gift" if scored else "kept" if is_ready(later, seat) else "blocked"

    found = [list(fates(game)) for game in games]
    names = {"blocked": "cut off", "kept": "still there", "gift": "someone scored it for them"}
    shares = {
        name: ratio((game.count(fate), len(game)) for game in found) for fate, name in names.items()
    }
    blocked = shares["cut off"]
    chart = bars(
        f"{blocked.value:.0%} of ready points are cut off before their owner's turn",
        simulated(len(games), "one round, three counter bots"),
        shares,
        "share of chances to score on the next turn",
    )
    meaning = """
        Not one of these blocks was meant: the bots cannot see each other's drivers, and never try
        to block. They were only heading home, like everyone else on the road.

        > **The designer's claim:** players block each other without knowing whom, or how badly.
        > **Verdict: true.** They help each other blindly, too.
    """
    return Reveal(f"cut off in {blocked.text('.0%')}", meaning, chart)


@lesson.guess(
    """
    He also says that each new driver makes you scramble for a new plan. Just after scoring, how
    often can you score the next driver with a single card from your hand?
    """,
    PERCENT,
    watch_some_rounds,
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
    chart = bars(
        f"{1 - ready.value:.0%} of new drivers cannot be scored with one card from the hand",
        simulated(len(games), "one round, three counter bots, without drivers that score at once"),
        shares,
        "share of new drivers",
    )
    meaning = """
        > **The designer's claim:** each new driver makes its player scramble for a new plan.
        > **Verdict: mostly true.** A new plan is usually needed. Whether that feels like a
        > scramble, or only like waiting, is for people to say. Ask: *what did you do when you drew
        > a driver?*
    """
    return Reveal(ready.text(".0%"), meaning, chart)


lesson.part("Gridlock", 6)


def count_the_jams():
    games = {players: RushHour(players=players, rounds=1) for players in [2, 3, 4]}
    return {players: simulate(game, bots="greedy", games=2000) for players, game in games.items()}


@lesson.guess(
    """
    Our `greedy` bots pass only when no card of theirs fits. With two players, what share of rounds
    end in gridlock, with nobody able to move?
    """,
    PERCENT,
    count_the_jams,
)
def gridlock(tables):
    jams = {f"{n} players": rate(games.ending == "gridlock") for n, games in tables.items()}
    two, four = jams["2 players"], jams["4 players"]
    chart = bars(
        f"Two players jam in {two.value:.0%} of rounds, and four in {four.value:.0%}",
        simulated(two.n, "one round, greedy bots"),
        jams,
        "share of rounds that end in gridlock",
    )
    meaning = """
        A jam suits the theme perfectly. But notice that it is back to front: *fewer* drivers make
        *more* jams, as fewer hands hold fewer cards that fit. The written rules do not say what to
        do in a jam. Ending the round there, and the name, are ours, so neither praise nor blame the
        designer for them.
    """
    return Reveal(two.text(".0%"), meaning, chart)


lesson.write(
    "fit",
    """
    Look at your three words. Which one does the game deliver, and which rule does it? Is a moment
    that fits the theme always fun?
    """,
)

lesson.part("What only people can judge", 13)
lesson.say(
    """
    Two of the designer's claims are about feelings, and no number of bots can test them. For those
    you need a **playtest question**. "Did you love the theme?" tells people what to say. A good
    question asks what they did or pictured, and could get an answer that you do not want.

    > **The designer's claim:** *Rush Hour* feels loose, and average. **Only people can judge.**
    > Ask: *tell me about a turn when your choice mattered. From 1 to 5, how much do you want
    > another round?*
    """,
    "paper",
)
lesson.write(
    "loose",
    "Put that question to someone from another table. Do their answers bear the designer out?",
    "What they said, in their words",
    "My verdict",
)
lesson.say(
    """
    *Out the Bathroom Window* was made the other way round. The rules came first, and the premise
    was added last: a knock at the door, and you either give yourself up or slip out the back.

    > **The designer's claim:** that familiar premise suits the mechanics. **Only people can
    > judge.** Ask: *what did you picture when you laid a straight? Which rule did the story help
    > you remember?*
    """,
    "paper",
)
lesson.write(
    "new_premise",
    """
    Test how tightly that premise is attached: replace it. Keep every rule, and rename the knock,
    the surrender and the window. Then write a question that would show which premise works better.
    """,
    "My premise, and its three names",
    "My playtest question",
)
lesson.say(
    """
    A strong premise explains why a *long* straight is a triumph, and why you want an empty hand. A
    strong question is open, is about something that the player did, and does not contain its own
    answer. Read two aloud, and let the class try to answer them unkindly. If Window seems
    easier to re-theme than Rush Hour, ask them why.
    """,
    "note",
)
