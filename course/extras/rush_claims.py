"""The designer's claims about Rush Hour."""

import json

import cardlib
from cardlib import RushHour, charts
from cardlib.intervals import Interval, mean
from cardlib.lessons.experiments import RANGES, budget, rate, simulated, trend, watch
from cardlib.lessons.script import Reveal, WrongIdea, number, pick
from cardlib.paths import shipped

BLAME = "The designer is wrong", "The short rounds all come from a ruling of ours", "There are none"
BLAME_LABELS = (
    "Yes, and some end with a player laying their last card",
    "Yes, but only when the round ends in gridlock",
    "No, never",
)
ROUNDS = "The better player wins more", "It makes no difference", "The better player wins less"
POINTS = "More points", "About the same", "Fewer points"


def add_claims(lesson):
    lesson.extra("Test the designer", 12)
    lesson.guess(
        """
        The designer says that you get at least nine turns in a round. We had two [[greedy bots]]
        play hundreds of rounds. Did any round finish before either of them had had nine turns?
        """,
        pick(*BLAME, labels=BLAME_LABELS),
        count_turns,
        title="At least nine turns?",
        wrong=[
            WrongIdea(
                "A lucky player can go out early.",
                "How many cards are you dealt? How many can you lay in one turn?",
                BLAME[0],
            ),
            WrongIdea(
                "Nine cards always take nine turns.",
                "They do, if you lay them all. How else can a round end?",
                BLAME[2],
            ),
        ],
    )(nine_turns)
    lesson.guess(
        """
        He says that the odds change as cards are shown, because there are only four of each rank.
        By the end of a three-player round, how many of the 13 ranks have you seen all four of?
        """,
        number(13, "ranks"),
        watch_rush_hour,
        title="Do the odds wear down?",
        wrong=[
            WrongIdea(
                "Most of the cards stay hidden.",
                "Count the cards on the exits at the end of a round, and add the scored drivers.",
                (0, 2),
            )
        ],
    )(wearing_down)
    lesson.guess(
        """
        He recommends three rounds, but does not say why. A [[card-counting bot]], which plays well,
        takes on two greedy bots. What happens when a game has more rounds?
        """,
        pick(*ROUNDS),
        title="Why three rounds?",
        wrong=[
            WrongIdea(
                "Each round is the same, so the number makes no difference.",
                "Would you rather play a champion for one point, or for a whole match?",
                ROUNDS[1],
            )
        ],
    )(three_rounds)
    lesson.guess(
        """
        An exit stays where it is after someone scores on it. Suppose instead that it is replaced
        from the driver pile. What happens to the points scored in a round?
        """,
        pick(*POINTS),
        close_the_exits,
        title="Replacing an exit",
        wrong=[
            WrongIdea(
                "A fresh exit is a fresh chance to score.",
                "Where does the new exit come from? What else comes from there?",
                POINTS[0],
            )
        ],
    )(exit_closes)


def count_turns():
    return cardlib.simulate(RushHour(players=2, rounds=1), bots="greedy", games=budget(2000))


def nine_turns(games):
    short = games.turns <= 8 * 2  # the starter's ninth turn is the round's seventeenth
    out = games.ending == "out"
    chart = charts.bars(
        f"{short.mean():.0%} of rounds finished before anyone had a ninth turn",
        simulated(len(games), "one round, between two greedy bots"),
        {
            "short, by gridlock": rate(short & ~out),
            "short, by laying the last card": rate(short & out),
            "nine turns or more": rate(~short),
        },
        "share of rounds",
    )
    meaning = """
        Ending a round at [[gridlock]] is our [[ruling]], not his. Before you blame a designer,
        check whose rule you were testing.

        > **The designer's claim:** a round lasts nine turns at least. **Verdict: true** of the game
        > that he describes. You hold nine cards, and lay one each turn.
    """
    place = 0 if (short & out).any() else 1 if short.any() else 2
    return Reveal(BLAME_LABELS[place].lower(), meaning, chart, BLAME[place])


def watch_rush_hour():
    return watch(RushHour(players=3, rounds=1), bots="greedy", games=budget(200, 150))


def wearing_down(games):
    def used_up(state):
        return 13 - len({card.rank for card in state.view(0).unseen})

    def after(turns):
        return mean(used_up(game[min(turns, len(game) - 1)]) for game in games)

    stages = {"at the deal": after(0), "after 9 turns": after(9), "after 18 turns": after(18)}
    stages["at the end"] = end = after(10**6)
    chart = charts.bars(
        "More and more ranks are used up as a round goes on",
        simulated(len(games), "one round, between three greedy bots, as player A sees it"),
        stages,
        "average ranks with all four cards seen",
        ".1f",
    )
    meaning = """
        Dice forget: a six is just as likely after three sixes. A deck remembers, because each card
        that you see is one fewer still to come.

        > **The designer's claim:** four copies of thirteen values give odds that wear down as cards
        > show. **Verdict: true.** A rank that is used up cannot be anyone's driver.
    """
    return Reveal(f"about {end.value:.0f} ranks", meaning, chart, end.value)


def three_rounds():
    stored = json.loads((shipped("course") / "rounds.json").read_text(encoding="utf-8"))
    wins, ties = (
        {int(rounds): Interval(*found[figure]) for rounds, found in stored.items()}
        for figure in ("wins", "ties")
    )
    chart = charts.lines(
        f"From one round to nine, the card-counting bot's wins go from {wins[1].value:.0%} to "
        f"{wins[9].value:.0%}",
        f"Simulated ahead of time: {wins[1].n:,} games for each point, with two greedy bots and a "
        f"card-counting bot, and ties split. {RANGES}",
        {"the card-counting bot wins": wins, "a tie": ties},
        "rounds in a game",
        "share of games",
        xaxis={"tickvals": list(wins)},
    )
    meaning = """
        Over more rounds, luck evens out and skill adds up. But nine rounds take a long time.

        > **The designer's claim:** play three rounds. **Verdict: a sound choice.** Three rounds
        > reward skill more than one, tie less often, and let each of three players start once.
    """
    answer = trend(wins[1], wins[9], ROUNDS)
    return Reveal(answer.lower(), meaning, chart, answer)


def close_the_exits():
    game, games = RushHour(players=3, rounds=1), budget(500, 200)
    ours = cardlib.simulate(game, bots="greedy", games=games)
    theirs = cardlib.simulate(game.with_rules("exit_closes"), bots="greedy", games=games)
    return ours, theirs


def exit_closes(tables):
    ours, theirs = (mean(games.filter(like="score_").sum(axis=1)) for games in tables)
    chart = charts.bars(
        f"The points in a round go from about {ours.value:.0f} to about {theirs.value:.0f}",
        simulated(ours.n, "one round for each bar, between three greedy bots, on the same deals"),
        {"the exit stays (our ruling)": ours, "the exit is replaced": theirs},
        "average points in a round, all players together",
        ".1f",
    )
    meaning = """
        A fresh exit sounds like a fresh chance. But each point now takes two cards from the pile, a
        driver and an exit, so the drivers run out twice as fast. A rule's effect often turns up
        somewhere that the rule never mentions.
    """
    answer = trend(ours, theirs, POINTS)
    return Reveal(answer.lower(), meaning, chart, answer)
