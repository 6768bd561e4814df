import cardlib
from cardlib import BathroomWindow, RushHour, charts, widgets
from cardlib.errors import BadInput, in_words
from cardlib.games import games_for
from cardlib.intervals import paired_shares, ratio
from cardlib.lessons.experiments import budget, keep_a_game, simulated, watch
from cardlib.lessons.script import (
    PERCENT,
    Field,
    Question,
    Reply,
    Reveal,
    Solution,
    WrongIdea,
    pick,
)

from ..lesson6 import lesson

lesson.extra("How many games are enough?", 6)
SAYS = "The fix works", "The fix does nothing", "We cannot tell yet"


@lesson.exercise(
    """
    A classmate plays ten deals with the old rules, and four of the games finish. They play the same
    ten deals with their fix, and those four finish, and so do two more. What should their diary
    say?
    """,
    pick(*SAYS),
    title="Four in ten, then six",
    hints=["Only two deals came out differently. Would two heads in a row surprise you?"],
)
def ten_games():
    return Solution(
        SAYS[2 if paired_shares(0, 2, 10).covers(0) else 0],
        """
        Luck could easily make a difference of two games in ten. “It looks promising, and it needs
        more games” is an honest diary entry.
        """,
        {
            SAYS[0]: "It may. But people never play a deal the same way twice. Could it be luck?",
            SAYS[1]: "Ten games are too few to show that, too. It might be a very good fix.",
        },
    )


@lesson.tool("Put the whole class's score sheets beside the bots' games.", [], "Open")
def class_games():
    return Reply("Add the class's games here.", widgets.ClassLog)


lesson.say(
    """
    Do this once, on the projector. Collect the score sheets' rows in a spreadsheet or an online
    form. With a table's rules code in the *rules* column, the bots play that table's own rule.
    """,
    "note",
)

lesson.extra("Go further", 10)


@lesson.tool("Play a game yourself. You can add your rule in the **Set up** tab.", [], "Open")
def table():
    return Reply("", lambda: cardlib.play(BathroomWindow(players=2), seed=6))


keep_a_game(lesson, "If a game on screen shows your point, paste its [[share code]] here.")


@lesson.tool("The design lab has more rules, settings and bots to mix.", [], "Open")
def design_lab():
    return Reply("", widgets.DesignLab)


class MyRule(BathroomWindow):
    """Say your rule here, in one sentence."""

    def surrender(self, table, knock):
        super().surrender(table, knock)  # the usual rule: the target takes the card
        # your code here
        if table.surrenders >= 3:
            table.take(table.to_move, knock)
            table.discard(knock)


def compared(before, rule):
    from cardlib.lab import compare

    own = ["gridlocks", "points"] if isinstance(before, RushHour) else ["out", "longest_escape"]
    measures = [*own, "turns", "ties", "first_seat_edge"]
    after = before.with_rules(rule)
    table = compare(before, after, "greedy", games=budget(200, 100), measures=measures)
    return charts.compare_chart(table)


def changes_play(before, rule):
    # A rule of your own may turn off the stop at a deadlock, so neither side stops there.
    sides = [getattr(game, "playing_on", game) for game in (before, before.with_rules(rule))]
    games = [cardlib.simulate(game, bots="greedy", games=20, engine="python") for game in sides]
    return games[0].to_dict() != games[1].to_dict()


@lesson.code(
    """
    Write a rule in Python, for either game, and it is tested with two, three and four players. This
    start changes what a surrender does. `docs/house-rules.md` lists the other methods that you can
    replace, and its examples work here too: name your class in the last line.
    """,
    MyRule,
    title="A rule in Python",
    hints=[
        "`table.surrenders` counts the surrenders in a row, and "
        "`table.to_move` is the target's seat.",
        "`table.take(seat, card)` takes a card from a hand. It must then go somewhere, as with "
        "`table.discard(card)`.",
    ],
)
def code_rule(attempt):
    if not isinstance(attempt, type):
        raise BadInput("A rule is a class. Begin it with `class MyRule:`.")
    games = [stock(players=players) for stock in games_for(attempt) for players in (2, 3, 4)]
    changed = [game for game in games if changes_play(game, attempt)]
    warnings = " ".join(games[0].with_rules(attempt).warnings())
    if not changed:
        raise BadInput(
            "Your rule changed nothing with two, three or four players. "
            + (warnings or "Does its method ever get to run?")
        )
    first = changed[0]
    players = in_words([game.players for game in changed if game.stock_class is first.stock_class])
    text = (
        f"It runs, and it changes {first.title} with {players} players. The chart is for "
        f"{first.players} players. Did it do what you wanted? {warnings}"
    )
    return Reply(text, compared(first, attempt))


lesson.extra("Test the designer", 6)
lesson.reading("What the designer says", "designer", "Out the Bathroom Window")


def watch_four_players():
    return watch(BathroomWindow(players=4), bots="greedy", games=budget(200, 100))


@lesson.guess(
    """
    The designer says that you get rid of cards only when the right one is played on you. Follow the
    winner of a four-player game. What percentage of the cards that leave their hand go in
    [[escapes]], rather than in their own [[knocks]]?
    """,
    PERCENT,
    watch_four_players,
    title="How do winners lose their cards?",
    wrong=[
        WrongIdea(
            "All of them, as the designer says.",
            "What happens to your own hand each time that you knock?",
            (90, 100),
        )
    ],
)
def upside_down(games):
    def shed(game):
        kinds = [e.kind for e in game[-1].view(0).log if e.seat in game[-1].winners]
        return kinds.count("straight") + kinds.count("answer"), kinds.count("knock")

    shed_by = [shed(game) for game in games if game[-1].winners]
    escapes = ratio((escaped, escaped + knocked) for escaped, knocked in shed_by)
    knocks = ratio((knocked, escaped + knocked) for escaped, knocked in shed_by)
    chart = charts.bars(
        f"Winners lose {escapes.value:.0%} of their cards in escapes, and the rest by knocking",
        simulated(len(games), f"four greedy bots, of which {len(shed_by)} had a winner"),
        {"in escapes": escapes, "in their own knocks": knocks},
        "share of the cards that left the winner's hand",
    )
    meaning = """
        > **The designer's claim:** you shed cards only when the right one is played on you.
        > **Verdict: half true.** Your own knocks get rid of cards too. But a surrendered card only
        > moves to another hand. Cards leave the *game* only in escapes.

        > **The designer's claim:** it turns a stock mechanic upside down, as you play on other
        > hands and never on your own. **Verdict: true.** Every turn is a knock on someone else, and
        > you can lay a straight only when another player lets you.
    """
    return Reveal(f"about {escapes.value:.0%}", meaning, chart, 100 * escapes.value)


# Hand-ins store these choices word for word.
READY_MADE = (
    "Window, middle_answer: The answer card may lie anywhere in the straight.",
    "Window, target_leads: Whoever was knocked on knocks next.",
    "Window, suited_straights: A straight must be all of one suit.",
    "Window, reverse: Each window turns the order of play round.",
    "Window, duel: Knock again after a surrender. The game's first escape is six cards at most.",
    "Rush Hour, exit_closes: An exit that scores is replaced from the pile.",
    "Rush Hour, double_faces: A jack, queen or king driver is worth two points.",
    "Rush Hour, signal_first: End each turn by showing a card. Next turn, it is the only one that "
    "you may lay.",
    "Rush Hour, detour: With no card that fits, you may lay one that is within two ranks of an "
    "exit.",
)
LABELS = [f"{each.partition(',')[0]}:{each.partition(':')[2]}" for each in READY_MADE]
lesson.retire(
    Question(
        "tool",
        "my_comparison",
        "Pick a ready-made rule, and compare it with the usual game.",
        [
            Field("choice", "The rule", READY_MADE, labels=LABELS),
            Field("choice", "Players", ["2", "3", "4"]),
        ],
        title="A ready-made rule",
    )
)
