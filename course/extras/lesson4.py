import json

from cardlib import BathroomWindow, Knock, RuleCard, charts
from cardlib.bots import greedy
from cardlib.errors import BadInput
from cardlib.intervals import mean
from cardlib.lessons.experiments import RANGES, budget, likely, rate, trend, watch
from cardlib.lessons.script import PERCENT, Field, Reply, Reveal, WrongIdea, pick, script
from cardlib.lessons.sliders import read_entries, tournament
from cardlib.paths import shipped

from ..lesson4 import against_greedy, lesson

lesson.extra("The class tournament", 8)


@lesson.tool(
    """
    Each table calls out its best bot's five numbers. Type one bot on each line, with a name first,
    like this: `Table 1: 2 0 -1 0 3`.
    """,
    [Field("text", "The bots")],
    "Play the tournament",
    "Memory: 5 0 0 0 0\nUsed up: 0 5 0 0 0\nLoners: 0 0 5 0 0\nLeader: 0 0 0 0 5",
    title="The tournament",
)
def class_tournament(entries):
    return tournament(read_entries(entries))


lesson.say(
    """
    Run this once, on the projector. A bot that beat the greedy bots may do badly here, because a
    strategy is only good against particular opponents. If every bar is short, the bots are too good
    to finish a game, which is lesson 3 again. The desk can also play every bot from the hand-ins.
    """,
    "note",
)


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
    title="A bot in Python",
    hints=[
        "`min(knocks, key=risk)` gives the knock with the lowest `risk(knock)`.",
        "One risk: how many cards in `view.unseen` have the rank `knock.card.rank`?",
    ],
)
def code_bot(attempt):
    found, chart = against_greedy(attempt)
    wins = f"wins {found.value:.0%} of {found.n} simulated games (likely range {likely(found)})"
    if found.low <= 0.25:
        raise BadInput(
            f"It plays legally, and {wins}. That is not clearly above a fair share of 25%. Which "
            "knocks are least likely to be answered?"
        )
    return Reply(f"It {wins}, which is clearly above a fair share.", chart)


lesson.extra("Politics: picking on the leader", 12)


def two_kinds_of_table():
    def bully(view, rng):
        move = greedy(view, rng)
        if view.knock:
            return move
        others = rng.sample([seat for seat in range(4) if seat != view.seat], 3)
        return Knock(move.card, target=min(others, key=lambda seat: view.hand_sizes[seat]))

    game, games = BathroomWindow(players=4), budget(200, 80)
    return watch(game, bots=greedy, games=games), watch(game, bots=bully, games=games)


BULLIED = "More often: knocks are chances to escape", "About as often", "Less often"


@lesson.guess(
    """
    The *leader* is whoever has the fewest cards. Suppose that everyone always knocks on the leader.
    Does a player who takes an early lead go on to win more often than usual, or less?
    """,
    pick(*BULLIED),
    two_kinds_of_table,
    title="Picking on the leader",
    wrong=[
        WrongIdea(
            "More knocks give the leader more chances to escape.",
            "They do. But a small hand can answer very few ranks, so most of them are surrenders.",
            BULLIED[0],
        )
    ],
)
def picking_on_the_leader(tables):
    def leader_wins(games):
        for game in games:
            early = next((s for s in game[:-1] if s.turns == 12), None)
            sizes = early.view(0).hand_sizes if early else ()
            if sizes and sizes.count(min(sizes)) == 1:
                yield sizes.index(min(sizes)) in game[-1].winners

    calm, rough = (rate(list(leader_wins(games))) for games in tables)
    turns = [mean(game[-1].turns for game in games).value for games in tables]
    chart = charts.bars(
        f"Ganging up takes the early leader's wins from {calm.value:.0%} to {rough.value:.0%}",
        f"Simulated: the {calm.n} and {rough.n} games of four greedy bots that had one leader "
        f"after twelve turns. An unfinished game is nobody's win. {RANGES}",
        {"everyone knocks at random": calm, "everyone knocks on the leader": rough},
        "share of games won by the early leader",
        fair=0.25,
    )
    meaning = f"""
        Ganging up keeps everyone in the race, but it makes good early play count for little. It
        also drags the game out, from about {turns[0]:.0f} turns to about {turns[1]:.0f}. Any game
        that lets you choose whom to hurt has [[politics]].
    """
    answer = trend(calm, rough, BULLIED)
    return Reveal(answer.lower().split(":")[0], meaning, chart, answer)


CARD = RuleCard(when="surrender", only_if="hand_at_least 10", then="discard", name="Sympathy")
lesson.rules(
    "my_card",
    """
    A rule can help the players who are behind, so that nobody has to gang up. Build a [[rule card]]
    that helps big hands, or slows down small ones. What does it cost?
    """,
    BathroomWindow(players=4),
    title="A catch-up rule",
    example=[BathroomWindow(players=4).with_rules(CARD)],
    model=[f"{CARD} Only a player who is far behind gets the help."],
)

lesson.extra("How deep is the game?", 5)
lesson.say("""
    In noughts and crosses, thinking harder soon stops helping. In chess it never seems to stop. Our
    *look-ahead bot* thinks by imagining the hidden cards and playing the game out in its head,
    again and again. We can choose how many games it imagines before each move.
""")


@lesson.guess(
    """
    Let the look-ahead bot imagine 10,000 games before every move, and put it with three greedy
    bots. What percentage of the games does it win?
    """,
    PERCENT,
    title="Does thinking harder pay?",
    wrong=[
        WrongIdea(
            "Enough thinking always wins.",
            "No amount of thinking shows you the other hands, or changes the deal.",
            (96, 100),
        )
    ],
)
def depth():
    results = json.loads((shipped("course") / "depth.json").read_text(encoding="utf-8"))
    curves = {
        match: {
            int(tries): mean({1 / int(k) if int(k) else 0: n for k, n in found["winners"].items()})
            for tries, found in budgets.items()
        }
        for match, budgets in results.items()
    }
    window, rush = curves.values()
    least, most = window[min(window)], window[max(window)]
    chart = charts.lines(
        f"In Window, more thought takes its wins from {least.value:.0%} to {most.value:.0%}",
        f"Simulated ahead of time: {most.n:,} games of Window and {rush[max(rush)].n:,} of Rush "
        f"Hour for each point, changing seats, with ties split. {RANGES}",
        curves,
        "games imagined before each move",
        "share of games won",
        xaxis={"type": "log", "tickvals": list(window), "tickformat": ","},
    )
    meaning = """
        While the line climbs, there is more to learn, and designers call the game *deep*. Where it
        goes flat, luck and politics decide the rest. The lower line is *Rush Hour*, the designer's
        other game. It has different rivals, so compare how the lines climb, not how high they are.
    """
    return Reveal(f"about {most.value:.0%}", meaning, chart, 100 * most.value)


lesson.retire(script(5).questions["three_rounds"])
