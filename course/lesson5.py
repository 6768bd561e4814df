"""A feeling comes from a rule. Bots count what happens, and people say how it feels."""

import cardlib
from cardlib import RushHour, charts, widgets
from cardlib.errors import BadInput, counted
from cardlib.intervals import mean, ratio
from cardlib.lessons.experiments import budget, likely, simulated, watch
from cardlib.lessons.script import (
    PERCENT,
    Field,
    Reply,
    Reveal,
    Script,
    Solution,
    WrongIdea,
    counts,
    number,
)

lesson = Script(
    5,
    goals=[
        "link a feeling to the rule that causes it",
        "tell what bots can test from what only people can judge",
        "ask a playtest question that does not hint at its answer",
    ],
    needs="a group of three, and a deck of cards with no jokers.",
    imports="from cardlib import RushHour, widgets",
    big_idea="""A game feels like its theme when the rules themselves cause the feeling. Bots can
    count how often something happens, but only people can tell you how it felt.""",
    statistics=["turning an idea into a measure", "averages", "survey questions that do not lead"],
    design=["theme and mechanics", "blocking", "interviewing a playtester"],
    handouts=["rules"],
    opening="""“You are stuck in traffic, and you are late. Give me a word for that feeling.” Then:
    “Can a deck of cards make you feel it?” Put the class in threes, with a deck for each group.""",
    recap="""Ask: “Which rule would you take out to make it feel *less* like traffic?” Then: “What
    did a person tell you today that no bot could have?”""",
)

lesson.part(
    "Play one round",
    15,
    say="""“Cut off” means that someone covered an exit that you were about to use. A table that
    jams early should deal again. Stop everyone after ten minutes of play.""",
    cut="Skip the practice game if the class has done lesson 7.",
)
lesson.say("""
    A game's [[theme]] is what it is about. Its [[mechanics]] are what you actually do. When the two
    fit, the rules alone give you the feeling. Today's game, *Rush Hour*, is about traffic.
""")
lesson.write(
    "three_words",
    "Before you play, give three words for how it feels to be in rush-hour traffic.",
    Field("line", "My three words"),
    title="Three words for traffic",
    model=["Slow, crowded, annoying. Any three words will do."],
)


@lesson.live
def practice_game():
    """This practice game takes about a minute, and tells you what to do."""
    return widgets.GuidedGame("rush", play_on=False)


lesson.say(
    """
    Now play **one round** with real cards.

    1. Deal everyone one secret card, their [[driver]]. Deal six [[exits]] face up, and then nine
       cards each. The rest is the pile of new drivers.
    2. On your turn, lay a card on an exit that is one [[rank]] higher or lower, or pass.
    3. Whenever an exit matches your driver, score a point and draw a new driver.
    4. Stop when someone lays their last card, or when everyone passes in a row.
    """,
    "paper",
)


@lesson.tool(
    """
    Keep your own [[tally]] as you play, and keep it secret. You are *cut off* when someone covers
    an exit that you were about to use.
    """,
    counts(
        "I scored with my own card", "I scored thanks to someone else, or luck", "I was cut off"
    ),
    "Show my tally",
    *(1, 3, 2),
    title="Points and blocks",
)
def tally(planned, lucky, cut_off):
    points = planned + lucky
    if not points + cut_off:
        raise BadInput("Tally something first: press +1 beside what happened.")
    scored = "You did not score this round."
    if points:
        own = f"{planned or 'none'} came from your own card"
        scored = f"You scored {counted(points, 'point')}, and {own}."
    blocked = "Nobody cut you off. Ask your table whether *you* cut anyone off."
    if cut_off:
        blocked = f"You were cut off {counted(cut_off, 'time')}. Ask your table: did they know?"
    return Reply(f"{scored} {blocked}")


@lesson.live
def on_screen():
    """No deck? Play your round here, against the computer."""
    return cardlib.play(RushHour(players=3, rounds=1), seats=["human", "counter", "counter"])


lesson.part(
    "Where does the feeling come from?",
    10,
    say="After each reveal, ask: “Is that one of your three words? Which rule did it?”",
    cut="Skip the exercise and the first guess.",
)


@lesson.exercise(
    """
    Your driver is a **7**, and the nearest exit shows a **10**. What is the smallest number of
    cards that must be laid on it before you score?
    """,
    number(13, "cards"),
    title="From a 10 to a 7",
    hints=["Lay it out. What can go on a 10?", "You score when the exit *shows* your rank."],
)
def route():
    game = RushHour(players=2, rounds=1)
    view = game.position(hands=["2", "3"], drivers="7 A", exits="10 J J Q Q K").view(0)
    steps = min(len(each.cards) for each in cardlib.odds.routes(view))
    return Solution(
        steps,
        "It takes a 9, an 8 and a 7. And between your turns, two other people can undo your work.",
        {
            steps - 1: "That brings the exit to 8. It has to match your driver, not just be close.",
            steps + 1: "The 10 is there already, and your driver is never laid.",
            1: "A card must be exactly one rank from the exit, so a 7 cannot go on a 10.",
        },
        "Each card moves the exit by one rank. Count the steps from 10 down to 7.",
    )


def watch_some_rounds():
    return watch(RushHour(players=3, rounds=1), bots="counter", games=budget(200, 120))


@lesson.guess(
    """
    Three [[bots]] play a round, each steering the exits toward its own driver. About four cards
    land on each exit. On average, how many ranks does an exit end up from where it started?
    """,
    number(12, "ranks"),
    watch_some_rounds,
    title="How far does an exit move?",
    wrong=[
        WrongIdea(
            "Four cards move it four ranks.",
            "Only if they all go the same way. Lay 8, 9, 8, 9 on a 9, and see where it ends up.",
            (3, 12),
        )
    ],
)
def drift(games):
    def travelled(game):
        return sum(abs(a.rank - b.rank) for a, b in zip(game[0].exits, game[-1].exits, strict=True))

    net = mean(travelled(game) / game[0].game.exits for game in games)
    laid = mean(len(game[-1].covered) / game[0].game.exits for game in games)
    meaning = f"""
        An exit takes about {laid.value:.0f} steps, but most of them cancel out. The chart shows one
        round. Follow an exit along it, and watch it creep forward and roll back. Lots of effort and
        little progress: is that like any of your three words?

        We simulated {net.n} rounds, and the [[likely range]] is {likely(net, ".1f")} ranks.
    """
    chart = charts.lanes_chart(charts.exit_moves(games[0][-1]))
    return Reveal(f"about {net.value:.1f} ranks", meaning, chart, net.value)


def steps(state, seat):
    """The fewest cards that bring an exit to this seat's driver."""
    return min(abs(top.rank - state.drivers[seat].rank) for top in state.exits)


def is_ready(state, seat):
    """Could this seat score with one card?"""
    driver = state.drivers[seat]
    return driver and steps(state, seat) == 1 and driver.rank in [c.rank for c in state.hands[seat]]


lesson.reading("What the designer says", "designer", "Rush Hour")


@lesson.guess(
    """
    The designer says that players block each other without knowing it. Imagine that you are all set
    to score on your next turn, and hold the right card. Two other players go first. What
    percentage of the time do they cut you off?
    """,
    PERCENT,
    watch_some_rounds,
    title="How often are you cut off?",
    wrong=[
        WrongIdea(
            "They cannot see my driver, so they cannot block me.",
            "They do not have to mean it. They need the same few exits that you do.",
            (0, 5),
        ),
        WrongIdea(
            "It happens again and again.",
            "We remember the times that hurt. Check your tally against the points that you scored.",
            (40, 100),
        ),
    ],
)
def blind_blocking(games):
    def fates(game):
        for turn, state in enumerate(game[1:-3], 1):
            seat, later = game[turn - 1].to_move, game[turn + 2]
            if is_ready(state, seat):
                scored = later.scores[seat] > state.scores[seat]
                yield "gift" if scored else "kept" if is_ready(later, seat) else "blocked"

    found = [list(fates(game)) for game in games]
    names = {"blocked": "cut off", "kept": "still there", "gift": "someone scores it for you"}
    shares = {
        name: ratio((game.count(fate), len(game)) for game in found) for fate, name in names.items()
    }
    blocked = shares["cut off"]
    chart = charts.bars(
        f"{blocked.value:.0%} of chances to score are cut off before your turn comes",
        simulated(len(games), "one round, between three card-counting bots"),
        shares,
        "share of chances to score on the next turn",
    )
    meaning = """
        Not one of these blocks was on purpose. The bots cannot see each other's drivers. They were
        only heading home, like everyone else on the road.

        > **The designer's claim:** players block each other without knowing it. **Verdict: true.**
        > They help each other without knowing it, too.
    """
    return Reveal(f"about {blocked.value:.0%}", meaning, chart, 100 * blocked.value)


lesson.part(
    "Ask a person",
    10,
    say="Ask them, “You loved that, didn't you?” Then ask what was wrong with your question.",
    cut="Interview one student in front of the class.",
)
lesson.write(
    "fit",
    """
    Look back at your three words. Which one does the game make you feel, and which rule does it? Is
    that feeling fun?
    """,
    title="A feeling and its rule",
    model=[
        "Slow. A card moves an exit by only one rank, and other people move it back, so on average "
        "an exit ends up less than two ranks from where it began. That fits the theme, but it is "
        "only fun when I nearly have a point."
    ],
    rubric=[
        "Names a feeling that the game gives.",
        "Links it to a particular rule.",
        "Also uses a number from today, or separates fitting the theme from being fun.",
    ],
    wrong=[
        WrongIdea(
            "It feels like traffic because the cards are called drivers.",
            "Call them frogs. Does the feeling go away? If not, which rule keeps it there?",
        )
    ],
)
lesson.say(
    """
    The designer was hard on his own game. He says that it feels loose and average, as if your
    choices do not matter much. No number of bots can test that, so you have to ask people.

    “Did you love it?” is a [[leading question]]: it tells them what to say. Ask these instead.
    *Tell me about a turn when your choice mattered. From 1 to 5, how much do you want another
    round?*
    """,
    "paper",
)
lesson.write(
    "loose",
    "Put those questions to someone from another table. Do their answers agree with the designer?",
    "What they said, in their own words",
    "My verdict",
    title="Is the designer right?",
    model=[
        "“I kept my 8 back until the exit was a 9, and that got me a point. Most turns I just laid "
        "whatever fitted. I would give it a 3.”",
        "The designer is partly right, as only one turn felt like a choice. But that is one person "
        "and one round, so I would ask more people.",
    ],
    rubric=[
        "Reports what the person said.",
        "Gives a verdict that follows from their words.",
        "Also says how little one interview can show.",
    ],
)
lesson.say(
    """
    **The designer's claim:** *Rush Hour* feels loose, and average. **Verdict: only people can
    judge.** Take a show of hands on the scores from 1 to 5.
    """,
    "note",
)
