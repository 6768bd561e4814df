import cardlib
from cardlib import RuleCard, RushHour, charts
from cardlib.lessons.experiments import budget, rate, simulated, trend
from cardlib.lessons.script import Reveal, WrongIdea, pick

from ..lesson7 import GAME, MODEL_CARD, lesson

lesson.extra("Try it on people", 10)
lesson.say(
    """
    Bots cannot be bored, confused or delighted. Give your rule to another pair, in writing, and
    watch them play one round with it. Do not explain anything.
    """,
    "paper",
)
lesson.write(
    "on_people",
    "What did you see that the bots could not have shown you?",
    title="What people showed",
    model=[
        "They asked whether a 7 on a 7 can score, so my wording has a gap. One of them kept a card "
        "back on purpose to match an exit later, and said that felt clever."
    ],
)

lesson.extra("Make it better", 8)
SECOND_CARD = RuleCard(when="lay", only_if="K", then="wild", name="Blue lights")
lesson.rules(
    "revised_card",
    """
    Go round the loop again. Change one part of your rule, or add a second card. Can you get less
    [[gridlock]], or a smaller [[side effect]]?
    """,
    GAME,
    title="My second version",
    start_from=(7, "my_card"),
    example=[GAME.with_rules(MODEL_CARD, SECOND_CARD)],
    model=[f"Keep the first card, and add this one. {SECOND_CARD}"],
)

lesson.extra("More players", 4)


def add_more_players():
    games = {players: RushHour(players=players, rounds=1) for players in [2, 3, 4]}
    return {
        n: cardlib.simulate(game, bots="greedy", games=budget(1000, 200))
        for n, game in games.items()
    }


JAMS = "More gridlock", "About the same", "Less gridlock"


@lesson.guess(
    "Go back to the usual rules. What happens with four players instead of two?",
    pick(*JAMS),
    add_more_players,
    title="Do more players jam more?",
    wrong=[
        WrongIdea(
            "More cars make more jams.",
            "That is true of roads. Here a jam needs every player to be stuck at once.",
            JAMS[0],
        )
    ],
)
def more_players(tables):
    jams = {f"{n} players": rate(games.ending == "gridlock") for n, games in tables.items()}
    two, four = jams["2 players"], jams["4 players"]
    chart = charts.bars(
        f"Two players jam in {two.value:.0%} of rounds, and four in {four.value:.0%}",
        simulated(two.n, "one round for each bar, between greedy bots"),
        jams,
        "share of rounds that end in gridlock",
    )
    meaning = """
        A jam needs everyone to be stuck at once. With more hands at the table, someone usually has
        a card that fits. A designer who tested only with four players could easily miss the flaw,
        so always test with the fewest players and with the most.
    """
    answer = trend(two, four, JAMS)
    return Reveal(answer.lower(), meaning, chart, answer)
