# These functions become notebook cells, which carry no annotations.
# ruff: noqa: ANN001, ANN201, ANN202
from cardlib import BathroomWindow, Knock, RushHour, house_rules, simulate
from cardlib.charts.lab import compare_chart
from cardlib.charts.lessons import bars
from cardlib.errors import BadInput
from cardlib.intervals import mean, paired_shares, ratio
from cardlib.lab import compare
from cardlib.lessons import watch
from cardlib.lessons.experiments import keep_a_game, rate, simulated
from cardlib.lessons.script import PERCENT, Field, Reply, Reveal, Script, Solution, pick
from cardlib.widgets.class_log import ClassLog
from cardlib.widgets.design_lab import DesignLab
from cardlib.widgets.table.live_table import play

lesson = Script(
    6,
    goals=[
        "invent a rule by turning a common mechanic on its head",
        "predict, playtest and compare, and look for side effects",
        "write a design diary that says what you do not know yet",
    ],
    needs="a partner, a deck of cards and a score sheet.",
    imports="from cardlib import BathroomWindow, Knock, simulate\n"
    "from cardlib.lessons import Lesson, watch",
)

lesson.part("Turn it upside down", 7)
lesson.say("""
    The designer of *Out the Bathroom Window* set out to make a game about a hidden secret. He tried
    it with dice, then with cards, and gave up. So he took something that nearly every card game
    does, *you play your cards to help your own hand*, and turned it over.
""")


@lesson.picture
def shown_1477():
    game = BathroomWindow(players=2)
    return game.position(hands=["2 7 K", "5 6 7 9"]).apply(Knock("7", target=1))


def watch_four_players():
    return watch(BathroomWindow(players=4), bots="greedy", games=200)


@lesson.guess(
    """
    He says that you shed cards only when the right one is played on you. Follow the winner of a
    four-player game. Of all the cards that leave their hand, what share go in escapes?
    """,
    PERCENT,
    watch_four_players,
)
def upside_down(games):
    def shed(game):
        kinds = [e.kind for e in game[-1].view(0).log if e.seat in game[-1].winners]
        return kinds.count("straight") + kinds.count("answer"), kinds.count("knock")

    shed_by = [shed(game) for game in games if game[-1].winners]
    escapes = ratio((escaped, escaped + knocked) for escaped, knocked in shed_by)
    knocks = ratio((knocked, escaped + knocked) for escaped, knocked in shed_by)
    chart = bars(
        f"Winners shed {escapes.value:.0%} of their cards in escapes, and the rest by knocking",
        simulated(len(games), f"four greedy bots, of which {len(shed_by)} had a winner"),
        {"in escapes": escapes, "in their own knocks": knocks},
        "share of the cards that left the winner's hand",
    )
    meaning = """
        > **The designer's claim:** you shed cards only when the right one is played on you.
        > **Verdict: half true.** Your own knocks shed cards too. But a surrendered card only moves
        > to another hand: cards leave the *game* only when the right one is played on someone.

        > **The designer's claim:** it turns a stock mechanic upside down, as you play on other
        > hands and never on your own. **Verdict: true,** by the rules: every turn is a knock on
        > someone else, and you can lay a straight only when another player lets you.
    """
    return Reveal(escapes.text(".0%"), meaning, chart)


lesson.part("Diary: before", 7)
lesson.say(
    """
    Now you do it. Pick a problem: two-player Window often never ends, two-player Rush Hour jams, or
    one that you found yourself. Then pick something that "everyone knows", and turn it over.

    | Everyone knows that… | What if… |
    |---|---|
    | you take turns | a good knock lets you go again? |
    | your hand is secret | you show a card before you play it? |
    | being stuck is bad | being stuck gives you a special move? |
    | taking a card is a penalty | it sometimes leaves the game instead? |
    """,
    "paper",
)
lesson.write(
    "diary_before",
    "Write this *before* you test. Change one thing only, and make "
    "a prediction that could be wrong.",
    "The problem, and my evidence for it",
    "The mechanic that I am turning over, and my new rule",
    "I predict that this number will go up or down",
)

lesson.part("Playtest on paper", 14)
lesson.say(
    """
    Play with your partner: once with the old rules, and then with each new rule. For Window, use
    aces to 5s, and stop after ten surrenders in a row. For Rush Hour, play one round. Record every
    game on the score sheet, above all the bad ones. Under *rules*, write any new rule, and for
    Window also `ranks=5, stall_limit=10`. For Rush Hour, write 1 under *rounds*.
    """,
    "paper",
)
lesson.write(
    "diary_playtest",
    "Bots cannot be bored, confused or delighted. Note what only you could see.",
    "How each game ended, its minutes, and its fun from 1 to 5",
    "One thing that my partner said or did",
)


@lesson.tool("For the projector: put the class's score sheets beside the bots' games.", [], "Open")
def class_games():
    return Reply("Upload or paste the class's games.", ClassLog)


lesson.say(
    """
    Hold them to one change. A rule that needs explaining twice has a gap: send them back to lesson
    1. Collect the score sheets in a shared spreadsheet or an online form as they play. Check their
    *rules* and *rounds*: without them, the bots would play a full deck, or three rounds.
    """,
    "note",
)

lesson.part("Compare", 15)
lesson.say("""
    Three games cannot tell a good rule from good luck. So we also play both versions many times, on
    the **same deals**. First, watch us test a fix of our own, called `duel`: *after a surrender the
    same player knocks again, and the game's first escape is six cards at most.*
""")


def before_and_after():
    game = BathroomWindow(players=2)
    before = simulate(game, bots="greedy", games=400)
    after = simulate(game.with_rules("duel"), bots="greedy", games=400)
    return before, after


@lesson.guess(
    "With `duel`, in what share of two-player games does someone go out?", PERCENT, before_and_after
)
def our_fix(tables):
    before, after = (rate(games.ending == "out") for games in tables)
    ties = [rate(games.win_0 & games.win_1) for games in tables]
    turns = [mean(games.turns).text(".0f") for games in tables]
    longest = [mean(games.longest_escape).text(".1f") for games in tables]
    chart = bars(
        f"With duel, {after.value:.0%} of games finish, against {before.value:.0%}",
        simulated(after.n, "two greedy bots, the same deals"),
        {"finished, before": before, "finished, after": after}
        | {"tied, before": ties[0], "tied, after": ties[1]},
        "share of games",
    )
    meaning = f"""
        That is the number we aimed at. Now the question that designers forget: **what else moved?**
        The average game went from {turns[0]} turns to {turns[1]}, and its biggest escape
        from {longest[0]} cards to {longest[1]}, as only the first escape is capped.
        Whether that is a fair price is a matter of taste.
    """
    return Reveal(after.text(".0%"), meaning, chart)


SAYS = "The fix works", "The fix does nothing", "We cannot tell yet"


@lesson.exercise(
    """
    A classmate plays ten deals both ways. With the old rules, four finish. With the fix, those four
    finish and two more do. What should the diary say?
    """,
    pick(*SAYS),
    hints=["Only two deals came out differently. How surprised are you by two heads in a row?"],
)
def ten_games():
    change = paired_shares(0, 2, 10)
    return Solution(
        SAYS[2 if change.covers(0) else 0],
        f"""
        The change is {change.text("+.0%")}, so the fix might even do harm. "Promising, and it needs
        more games" is an honest diary entry.
        """,
        {
            SAYS[
                0
            ]: "It may. But people never play a deal the same way twice. Could luck give two?",
            SAYS[1]: "Ten games are too few to show that, too. No proof of a "
            "change is not proof of none.",
        },
    )


RULES = {
    f"{title}, {name}: {rule.__doc__.splitlines()[0]}": (game, name)
    for title, game in [("Window", BathroomWindow), ("Rush Hour", RushHour)]
    for name, rule in house_rules(game).items()
}


def compared(game, rule, players=2):
    before = game(players=players, rounds=1) if game is RushHour else game(players=players)
    own = ["gridlocks", "points"] if game is RushHour else ["out", "longest_escape"]
    measures = [*own, "turns", "ties", "first_seat_edge"]
    after = before.with_rules(rule)
    return after, compare_chart(compare(before, after, "greedy", games=400, measures=measures))


@lesson.tool(
    """
    Your turn. Pick the ready-made rule that is nearest to yours, and compare it with the usual
    game. In your diary, say how yours differs.
    """,
    [Field("choice", "The rule", list(RULES)), Field("choice", "Players", ["2", "3", "4"])],
    "Compare",
    *(next(label for label in RULES if "detour" in label), "2"),
)
def my_comparison(label, players):
    after, chart = compared(*RULES[label], int(players))
    text = """
        Find the number that you predicted. Then find one that moved when you did not expect it.
        Each row reads *before → after*. Point at a dot to see what it measures.
    """
    return Reply(text, chart, f"Rules: {after!r}")


class MyRule(BathroomWindow):
    """Say your rule here, in one sentence."""

    def surrender(self, table, knock):
        super().surrender(table, knock)  # the usual rule: the target takes the card
        # your code here
        if table.surrenders >= 3:
            table.take(table.to_move, knock)
            table.discard(knock)


@lesson.code(
    """
    Write your own rule, and it is compared with the usual two-player game. This start changes what
    a surrender does. You can replace any other method instead: `docs/house-rules.md` lists them.
    """,
    MyRule,
    hints=[
        "`table.surrenders` counts the surrenders in a row, and "
        "`table.to_move` is the target's seat.",
        "`table.take(seat, card)` takes a card from a hand. It must then go somewhere, as with "
        "`table.discard(card)`.",
    ],
)
def code_rule(attempt):
    if not (isinstance(attempt, type) and issubclass(attempt, BathroomWindow | RushHour)):
        raise BadInput("A rule is a class built on a game, such as `class MyRule(BathroomWindow)`.")
    game = RushHour if issubclass(attempt, RushHour) else BathroomWindow
    both = game(players=2), game(players=2).with_rules(attempt)
    # A mix-in turns the deadlock test off, so compare only the games that someone won.
    before, after = (simulate(each, bots="greedy", games=40) for each in both)
    won = (before.ending == "out") | (after.ending == "out")
    if before[won].astype(str).equals(after[won].astype(str)):
        raise BadInput("Your rule changed nothing in 40 games. Does its method ever get to run?")
    return Reply(
        "It runs, loses no card and changes the game. Did it work?", compared(game, attempt)[1]
    )


@lesson.tool("Want more rules, options and bots to mix? Open the whole design lab.", [], "Open")
def design_lab():
    return Reply("", DesignLab)


@lesson.tool("Or feel a rule for yourself: pick it in the table's set-up, and play.", [], "Open")
def table():
    return Reply("", lambda: play(BathroomWindow(players=2).with_rules("duel"), seed=6))


keep_a_game(lesson, "If a game on screen shows your point, paste its share code here.")

lesson.part("Diary: after", 7)
lesson.write(
    "diary_after",
    "Finish your diary. A fix that failed, explained well, is worth as much as one that worked.",
    "Did my prediction come true? The figure, its interval, and who played",
    "What else changed",
    "What I still do not know, and what I would try next",
)
lesson.say(
    """
    Mark the reasoning, not the rule: the rubric is in `docs/teaching.md`. The best diaries keep
    apart what the paper games showed, what the bots showed, and what neither could. A no-code
    student may have simulated only a neighbour of their rule, and should say so.
    """,
    "note",
)
