# These functions become notebook cells, which carry no annotations.
# ruff: noqa: ANN001, ANN002, ANN201, ANN202
import json

from cardlib import BathroomWindow, Knock, RushHour, simulate
from cardlib.bots import greedy
from cardlib.charts.lessons import bars, lines
from cardlib.errors import BadInput
from cardlib.intervals import mean
from cardlib.lessons import watch
from cardlib.lessons.experiments import rate, simulated
from cardlib.lessons.script import PERCENT, Field, Reply, Reveal, Script, Solution, pick
from cardlib.lessons.sliders import HABITS, SliderBot, read_entries, tournament
from cardlib.paths import shipped

lesson = Script(
    4,
    goals=[
        "measure how much skill pays in a game",
        "turn a strategy into a bot, and test it fairly",
        "say what picking on the leader does to a game",
    ],
    needs="a group of four, and the aces to 7s from a deck: 28 cards.",
    imports="from cardlib import BathroomWindow, Knock, RushHour, simulate\n"
    "from cardlib.bots import greedy\n"
    "from cardlib.lessons import Lesson, watch",
)

lesson.part("Play, and talk", 10)
lesson.say("""
    Someone wins. Were they dealt the best cards (**luck**), did they play them best (**skill**), or
    did the others simply leave them alone (**politics**)? Most games mix all three, and the
    designer chooses the mix.
""")


@lesson.picture
def shown_1360():
    return BathroomWindow(players=4, ranks=7).deal(seed=5).view(0)


lesson.say(
    """
    Deal the 28 cards, seven each, and play *Out the Bathroom Window*. Table talk is allowed: plead,
    warn, and make deals. Stop after seven minutes, even if nobody is out.
    """,
    "paper",
)
lesson.write(
    "why_they_won",
    "Who won, or was ahead? Name one moment of luck, one of skill and one of politics.",
)

lesson.part("Does skill pay?", 8)
lesson.say("""
    To measure skill, seat one good player among weak ones. In a game of pure luck, they still win
    only a **fair share**: one game in four, at a table of four. Our `greedy` bot knocks at random.
    Our `counter` remembers the cards that it has seen.
""")


def one_counter_at_the_table():
    bots = ["greedy", "greedy", "greedy", "counter"]
    return simulate(BathroomWindow(players=4), bots=bots, games=1000)


@lesson.guess(
    "One counter plays three greedy bots, and takes the last seat. "
    "What share of games does it win?",
    PERCENT,
    one_counter_at_the_table,
)
def skill(games):
    names = ["greedy, seat A", "greedy, seat B", "greedy, seat C", "counter, seat D"]
    wins = {name: rate(games[f"win_{seat}"]) for seat, name in enumerate(names)}
    best = wins[names[3]]
    chart = bars(
        f"The counter wins {best.value / 0.25:.1f} times its fair share",
        simulated(len(games), "with a tie a win for both"),
        wins,
        "share of games won",
        fair=0.25,
    )
    meaning = """
        The deals are just as random for everyone, so the gap is skill. And yet the counter does not
        always win: luck is what lets a beginner beat an expert now and then, and come back for
        more.
    """
    return Reveal(best.text(".0%"), meaning, chart)


def more_and_more_rounds():
    bots = ["greedy", "greedy", "counter"]
    games = {rounds: RushHour(players=3, rounds=rounds) for rounds in [1, 3, 9]}
    return {rounds: simulate(game, bots=bots, games=4000) for rounds, game in games.items()}


ROUNDS = "The better player wins more", "It makes no difference", "The better player wins less"


@lesson.guess(
    """
    For *Rush Hour*, the designer recommends three rounds, and gives no reason. Look for one: what
    do more rounds do for one counter, playing two greedy bots?
    """,
    pick(*ROUNDS),
    more_and_more_rounds,
)
def three_rounds(tables):
    winners = {rounds: games.filter(like="win_").sum(axis=1) for rounds, games in tables.items()}
    wins = {rounds: mean(games.win_2 / winners[rounds]) for rounds, games in tables.items()}
    ties = {rounds: rate(each > 1) for rounds, each in winners.items()}
    chart = lines(
        f"From one round to three, the counter's wins go from {wins[1].value:.0%} to "
        f"{wins[3].value:.0%}, and ties from {ties[1].value:.0%} to {ties[3].value:.0%}",
        simulated(wins[1].n, "two greedy bots and a counter in the last seat, ties split"),
        {"the counter wins": wins, "a tie": ties},
        "rounds in a game",
        "share of games",
        xaxis={"tickvals": list(tables)},
    )
    meaning = f"""
        Luck evens out over rounds, while skill adds up. A fair share here is one third, so this
        game has far more luck in it than the other. Nine rounds bring the counter to
        {wins[9].value:.0%}, but take three times as long.

        > **The designer's claim:** play three rounds. **Verdict: a sound choice.** Three rounds
        > reward skill more than one, tie less often, and let each of three players start once.
    """
    answer = ROUNDS[0 if wins[9].low > wins[1].high else 2 if wins[9].high < wins[1].low else 1]
    return Reveal(answer.lower(), meaning, chart)


lesson.part("Make a bot", 12)
lesson.say("""
    A bot is a strategy written down so exactly that nothing is left to decide. Yours always takes
    its longest escape, and you choose how it knocks. It scores every knock by five habits, and
    plays the best. A slider at 5 means "I care a lot", 0 means "ignore this", and −5 means "do the
    opposite".
""")


def against_greedy(bot):
    """The bot plays 100 deals from each seat."""
    wins = []
    for seat in range(4):
        bots = [bot if other == seat else greedy for other in range(4)]
        wins += list(simulate(BathroomWindow(), bots=bots, games=100, seed=seat)[f"win_{seat}"])
    found = rate(wins)
    verdict = "beats" if found.low > 0.25 else "loses to" if found.high < 0.25 else "is level with"
    return found, bars(
        f"Your bot {verdict} greedy, as far as {found.n} games can tell",
        simulated(found.n, "against three greedy bots, seats rotated"),
        {"your bot": found},
        "share of games won",
        fair=0.25,
    ).update_xaxes(range=[0, 1])


@lesson.tool(
    "Set the sliders, and test. Change one at a time, so that you know which change did it.",
    [Field("slider", habit, low=-5, high=5) for habit in HABITS],
    "Test my bot",
    *(0, 3, 1, 0, 0),
)
def slider_bot(*weights):
    found, chart = against_greedy(SliderBot(*weights))
    entry = " ".join(map(str, weights))
    text = f"It wins {found.text('.0%')}. To enter it in the tournament, call out **{entry}**."
    return Reply(text, chart, f"Won {found.text('.0%')} against greedy")


def my_bot(view, rng):
    if view.knock:  # someone has knocked on us
        return greedy(view, rng)
    knocks = view.legal_actions()  # each has a .card and a .target
    # your code here
    unseen = [card.rank for card in view.unseen]
    return min(knocks, key=lambda knock: unseen.count(knock.card.rank))


@lesson.code(
    """
    Write a bot that beats `greedy`: return one of the `knocks`. It can see `view.hand`,
    `view.hand_sizes`, `view.unseen` (the cards it cannot place) and `view.known[seat]` (the cards
    that a seat was seen to take).
    """,
    my_bot,
    blank="return rng.choice(knocks)",
    hints=[
        "`min(knocks, key=risk)` gives the knock with the lowest `risk(knock)`.",
        "One risk: how many cards in `view.unseen` have the rank `knock.card.rank`?",
    ],
)
def code_bot(attempt):
    found, chart = against_greedy(attempt)
    if found.low <= 0.25:
        raise BadInput(
            f"It plays legally, and wins {found.text('.0%')} of {found.n} simulated games. That is "
            "not clearly above a fair share of 25%. Which knocks are least likely to be answered?"
        )
    return Reply(f"It wins {found.text('.0%')}, clearly above a fair share.", chart)


lesson.part("The class tournament", 8)


@lesson.tool(
    """
    Each table calls out its best bot. Type one a line, as a name and five numbers, such as
    `Table 1: 2 0 -1 0 3`.
    """,
    [Field("text", "The bots")],
    "Play the tournament",
    "Memory: 5 0 0 0 0\nUsed up: 0 5 0 0 0\nLoners: 0 0 5 0 0\nLeader: 0 0 0 0 5",
)
def class_tournament(entries):
    return tournament(read_entries(entries))


lesson.say(
    """
    Run this once, on the projector. Only numbers are entered, so no student's code runs on your
    machine. A bot that beat `greedy` may do badly here, since a strategy is only good against
    particular opponents. If every bar is short, the bots are too good to finish: that is lesson 3
    again. Afterwards, `0-teachers-desk` can play every student's bot from the hand-ins.
    """,
    "note",
)
SAYS = "Table 1's bot is better", "The two bots are equally good", "We cannot tell yet"


@lesson.exercise(
    """
    In one tournament, Table 1's bot wins 28 of its 100 games, and Table 2's wins 24 of its 100.
    What can you say?
    """,
    pick(*SAYS),
    hints=["In lesson 2, how wide was the interval after 100 shuffles?"],
)
def too_close():
    first, second = (rate([game < wins for game in range(100)]) for wins in (28, 24))
    return Solution(
        SAYS[2 if first.covers(second.value) else 0],
        f"The shares are {first.text('.0%')} and {second.text('.0%')}. More games would settle it.",
        {
            SAYS[0]: "It won more this time. But would two copies of one bot get equal scores?",
            SAYS[
                1
            ]: "They might be. But failing to see a difference is not seeing that there is none.",
        },
    )


lesson.part("Politics, and depth", 12)


def two_kinds_of_table():
    def bully(view, rng):
        move = greedy(view, rng)
        if view.knock:
            return move
        others = rng.sample([seat for seat in range(4) if seat != view.seat], 3)
        return Knock(move.card, target=min(others, key=lambda seat: view.hand_sizes[seat]))

    game = BathroomWindow(players=4)
    return watch(game, bots=greedy, games=200), watch(game, bots=bully, games=200)


BULLIED = "More often: knocks are chances to escape", "About as often", "Less often"


@lesson.guess(
    """
    Suppose that everyone always knocks on whoever has fewest cards. How often does the player who
    leads after twelve turns go on to win, compared with a table that knocks at random?
    """,
    pick(*BULLIED),
    two_kinds_of_table,
)
def picking_on_the_leader(tables):
    def leader_wins(games):
        for game in games:
            early = next((s for s in game[:-1] if s.turns == 12), None)
            sizes = early.view(0).hand_sizes if early else ()
            if sizes and sizes.count(min(sizes)) == 1:
                yield sizes.index(min(sizes)) in game[-1].winners

    calm, rough = (rate(list(leader_wins(games))) for games in tables)
    turns = [mean(game[-1].turns for game in games).text(".0f") for games in tables]
    stalled = rate([not game[-1].winners for game in tables[1]])
    chart = bars(
        f"Picked on, the early leader wins {rough.value:.0%} of games, against {calm.value:.0%}",
        f"Simulated: the {calm.n} and {rough.n} games with one leader "
        "after twelve turns, four greedy "
        "bots. An unfinished game is nobody's win. Whiskers are 95% intervals.",
        {"knocks at random": calm, "all knock on the leader": rough},
        "share of games won by the early leader",
        fair=0.25,
    )
    meaning = f"""
        Ganging up keeps everyone in the race, and it makes early good play count for little. It has
        a price, too: the average game goes from {turns[0]} turns to {turns[1]}, and
        {stalled.text(".0%")} never finish. Any game that lets you choose whom to hurt has politics.
    """
    answer = BULLIED[2 if rough.high < calm.low else 0 if rough.low > calm.high else 1]
    return Reveal(answer.lower().split(":")[0], meaning, chart)


lesson.say("""
    One last measure. The bot `search` thinks before it moves: it imagines the hidden cards, plays
    the game out, and does that again and again. Its **budget** is the number of such playouts for
    each move. In noughts and crosses, extra thought soon stops helping. In chess it never seems to.
""")


@lesson.guess(
    """
    With a budget of 1, `search` just plays like `counter`. Give it 10,000 playouts a move, and seat
    it with three greedy bots. What share of Window games does it win now?
    """,
    PERCENT,
)
def depth():
    results = json.loads((shipped("course") / "depth.json").read_text(encoding="utf-8"))
    curves = {
        match: {
            int(budget): mean({1 / int(k) if int(k) else 0: n for k, n in found["winners"].items()})
            for budget, found in budgets.items()
        }
        for match, budgets in results.items()
    }
    window, rush = curves.values()
    least, most = min(window), max(window)
    chart = lines(
        f"More thought takes search from {window[least].value:.0%} to {window[most].value:.0%} in "
        f"Window, and from {rush[least].value:.0%} to {rush[most].value:.0%} in Rush Hour",
        f"Simulated ahead of time: {window[most].n:,} Window and "
        f"{rush[most].n:,} Rush Hour games a "
        "point, seats rotated, ties split. Whiskers are 95% intervals.",
        curves,
        "budget, in playouts a move",
        "share of games won",
        xaxis={"type": "log", "tickvals": list(window), "tickformat": ","},
    )
    meaning = """
        This curve is how **deep** a game is. While it climbs, there is more to learn. Where it goes
        flat, luck and politics decide the rest, at least for this way of thinking. The two lines
        face different rivals, so compare how they climb, not how high they are.
    """
    return Reveal(window[most].text(".0%"), meaning, chart)


lesson.write(
    "the_mix",
    """
    Share ten points among luck, skill and politics for *Out the Bathroom Window*, and defend your
    split with two figures from today. Who would enjoy a game with that mix?
    """,
)
lesson.say(
    """
    Any split will do if the figures bear on it. Watch for "the cards are random, so it is all
    luck", and for ranking two bots whose whiskers overlap widely. The best answers notice that the
    mix depends on the table: skill pays among beginners, and politics takes over among equals.
    """,
    "note",
)
