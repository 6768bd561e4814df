"""Skill is whatever a player wins above a fair share. Students build a bot and measure it."""

import cardlib
from cardlib import BathroomWindow, charts
from cardlib.bots import greedy
from cardlib.intervals import share
from cardlib.lessons.experiments import budget, likely, rate, simulated
from cardlib.lessons.script import PERCENT, Field, Reply, Reveal, Script, Solution, WrongIdea, pick
from cardlib.lessons.sliders import HABITS, SliderBot

lesson = Script(
    4,
    goals=[
        "measure how much skill pays in a game",
        "turn a strategy into a bot, and test it fairly",
        "tell a real difference from a lucky one",
    ],
    needs="a group of four, and the aces to 7s from a deck, which is 28 cards.",
    imports="from cardlib import BathroomWindow, Knock\nfrom cardlib.bots import greedy",
    big_idea="""Luck alone gives everyone a fair share of the wins. Skill is what a player wins
    above that share, and it takes many games to see it.""",
    statistics=["a baseline to compare with", "changing one variable", "overlapping ranges"],
    design=["luck, skill and politics", "strategy", "who a game is for"],
    opening="""“Name a game that is all luck. Name one that is all skill. How could you prove it?”
    Put the class in fours, each with the aces to 7s from a deck.""",
    recap="""Ask which slider mattered most, and why it works with real cards. Then ask: “Would this
    be a better game if the best player always won?”""",
)

lesson.part(
    "Play, and talk",
    10,
    say="“Table talk is allowed. Plead, warn, and make deals.” Stop them after six minutes.",
    cut="Take the three moments as spoken answers.",
)
lesson.say("""
    Somebody wins. Were they dealt the best cards? That is **luck**. Did they play them best? That
    is **skill**. Or did the others just leave them alone? That is [[politics]]. Most games mix all
    three, and the designer chooses the mix.
""")
lesson.reading("A reminder of the rules", "written-rules", "Out the Bathroom Window")
lesson.say(
    """
    Deal the 28 cards, seven each, and play *Out the Bathroom Window*. You may talk: plead, warn and
    make deals. Stop after six minutes, even if nobody has won.
    """,
    "paper",
)
lesson.write(
    "why_they_won",
    "Who won, or was ahead? Describe one moment of luck, one of skill and one of politics.",
    title="Why did they win?",
    model=[
        "Player C won. Luck: she was dealt 3, 4, 5, 6. Skill: she saw me pick up a 2, so she never "
        "knocked on me with a 2. Politics: she talked us into picking on B."
    ],
    rubric=[
        "Describes one moment from the game.",
        "Describes a moment for two of the three.",
        "Describes all three, each of the right kind.",
    ],
)

lesson.part(
    "Does skill pay?",
    5,
    say="Before they guess, ask: “If it were all luck, how often would each of four players win?”",
)
lesson.say("""
    To measure skill, put one good player among weak ones. If the game is all luck, the good player
    still wins only a [[fair share]]: one game in four, or 25%.

    Our weak player is the [[greedy bot]], which knocks at random. Our good one is the
    [[card-counting bot]], which remembers the cards that it has seen.
""")


def one_counter_at_the_table():
    seats = ["greedy", "greedy", "greedy", "counter"]
    return cardlib.simulate(BathroomWindow(players=4), bots=seats, games=budget(1000, 200))


@lesson.guess(
    "One card-counting bot plays against three greedy bots. What percentage of the games does it "
    "win?",
    PERCENT,
    one_counter_at_the_table,
    title="How much does skill pay?",
    wrong=[
        WrongIdea(
            "The cards are random, so it is all luck.",
            "Every bot gets random cards. So why does one of them keep winning?",
            (0, 45),
        ),
        WrongIdea(
            "The best player always wins.",
            "What can it do if a rival is dealt one long straight?",
            (92, 100),
        ),
    ],
)
def skill(games):
    names = ["greedy bot A", "greedy bot B", "greedy bot C", "card-counting bot"]
    wins = {name: rate(games[f"win_{seat}"]) for seat, name in enumerate(names)}
    best = wins[names[3]]
    chart = charts.bars(
        f"The card-counting bot wins about {best.value / 0.25:.0f} times its fair share",
        simulated(len(games), "four bots, with a tie counted as a win for both"),
        wins,
        "share of games won",
        fair=0.25,
    )
    meaning = """
        The deals are just as random for everyone, so the gap is skill. But the card-counting bot
        does not always win. Luck is what lets a beginner beat an expert now and then, and want
        another game.
    """
    return Reveal(f"about {best.value:.0%}", meaning, chart, 100 * best.value)


lesson.part(
    "Make a bot",
    13,
    say="“Change one slider at a time. If you change three, you will not know which one did it.”",
    cut="Stop after three tests each.",
)
lesson.say("""
    A [[bot]] is a strategy written down so exactly that nothing is left to decide. Yours always
    takes its longest [[escape]], and you choose how it knocks. You give each of five habits a
    number. A 5 means “always do this”, 0 means “do not care”, and −5 means “do the opposite”.
""")


def against_greedy(bot):
    """The bot plays an equal number of deals from each seat."""
    wins, games = [], budget(100, 40)
    for seat in range(4):
        bots = [bot if other == seat else greedy for other in range(4)]
        played = cardlib.simulate(BathroomWindow(), bots=bots, games=games, seed=seat)
        wins += list(played[f"win_{seat}"])
    found = rate(wins)
    verdict = "more than" if found.low > 0.25 else "less than" if found.high < 0.25 else "close to"
    return found, charts.bars(
        f"Your bot wins {verdict} a fair share",
        simulated(found.n, "your bot and three greedy bots, changing seats"),
        {"your bot": found},
        "share of games won",
        fair=0.25,
    ).update_xaxes(range=[0, 1])


@lesson.tool(
    "Set the sliders, and test your bot. Change one at a time, so that you know which one helped.",
    [Field("slider", habit, low=-5, high=5) for habit in HABITS],
    "Test my bot",
    *(0, 3, 1, 0, 0),
    title="My bot",
    on_paper="Give each habit a number. Call out your five numbers to have your bot tested.",
)
def slider_bot(*weights):
    found, chart = against_greedy(SliderBot(*weights))
    text = f"""
        It wins **{found.value:.0%}** of its games, with a [[likely range]] of {likely(found)}. Your
        bot's five numbers are **{" ".join(map(str, weights))}**.
    """
    return Reply(text, chart, f"Won {found.text('.0%')} against greedy")


lesson.part(
    "What is the mix?",
    7,
    say="Collect the two best scores in the room, and ask: “Can we be sure which bot is better?”",
    cut="Set the writing as homework.",
)
SAYS = "Table 1's bot is better", "The two bots are equally good", "We cannot tell yet"


@lesson.exercise(
    "Table 1's bot wins 28 games out of 100. Table 2's bot wins 24 out of 100. What can you say?",
    pick(*SAYS),
    title="28 wins against 24",
    hints=["Look at your own bot's likely range. How wide is it?"],
)
def too_close():
    first, second = share(28, 100), share(24, 100)
    return Solution(
        SAYS[2 if first.covers(second.value) else 0],
        f"""
        Table 1's likely range is {likely(first)}, and Table 2's is {likely(second)}. They overlap
        so much that luck could explain the gap. More games would settle it.
        """,
        {
            SAYS[0]: "It won more this time. But would two copies of one bot get the same score?",
            SAYS[1]: "They might be. But 100 games are too few to show that, either.",
        },
    )


lesson.write(
    "the_mix",
    """
    Share ten points among luck, skill and politics for *Out the Bathroom Window*. Back up your
    split with two numbers from today. Who would enjoy a game with that mix?
    """,
    title="Luck, skill and politics",
    model=[
        "Skill 5, luck 3, politics 2. The card-counting bot won 76% of its games when a fair "
        "share is 25%, so skill counts for a lot. It still lost to random knocking sometimes, so "
        "there is luck. At our table we ganged up on the leader. It would suit people who like "
        "remembering cards and arguing."
    ],
    rubric=[
        "Gives a split, with a reason.",
        "Supports it with two numbers, compared with a fair share.",
        "Also says who would enjoy it, or that the mix depends on who is playing.",
    ],
    wrong=[
        WrongIdea(
            "The bot won 76%, so the game is 76% skill.",
            "That was against players who knock at random. What would it win against its equals?",
        )
    ],
)
