"""Test your own rule with bots, swap it with another table, and revise it."""

import cardlib
from cardlib import BathroomWindow, RuleCard, charts
from cardlib.intervals import mean
from cardlib.lessons.experiments import budget, rate, simulated
from cardlib.lessons.script import PERCENT, Reveal, Script, WrongIdea

GAME = BathroomWindow(players=2)
FIRST_CARD = RuleCard(when="surrender", who="other", then="discard", name="Good riddance")
SECOND_CARD = RuleCard(
    when="surrender", only_if="red", who="other", then="discard", name="Red riddance"
)
THEIR_CARD = RuleCard(when="surrender", then="discard", name="Bouncer")

lesson = Script(
    6,
    goals=[
        "predict what your rule will do, and test it",
        "playtest another table's rule, and tell them something useful",
        "revise your rule, and say what you still do not know",
    ],
    needs="a partner, a deck of cards with no jokers, and a score sheet.",
    imports="from cardlib import BathroomWindow",
    big_idea="""A first idea is rarely the last. Bots show what a rule does to the numbers, people
    show what it is like to play, and you need both to make it better.""",
    statistics=["predicting before testing", "a fair test on the same deals", "limits of evidence"],
    design=["blind playtesting", "side effects", "iteration", "a design diary"],
    handouts=["score-sheet"],
    opening="""“In lesson 3 you invented a rule. Today somebody else plays it, and you are not
    allowed to explain.” Put the class in pairs, and give each pair another pair to swap with.""",
    recap="""Ask: “What did the other table find that the bots had missed?” Then: “Whose second
    version is worse than their first?” Praise that pair for having measured it.""",
)

lesson.part(
    "Watch us test a rule",
    4,
    say="After the reveal, ask: “What else moved?” That is the question for the whole lesson.",
    cut="Leave this part out if every pair has a rule from lesson 3.",
)
lesson.say(
    """
    With two players, *Out the Bathroom Window* often ends in [[deadlock]], and nobody wins. Here is
    our own fix, which we call **Duel**. It has two parts.

    - After a [[surrender]], the same player knocks again.
    - The first [[escape]] of the game can be six cards at most, so that going first is fair.
    """,
    "paper",
)


def before_and_after():
    game, games = BathroomWindow(players=2), budget(400, 150)
    before = cardlib.simulate(game, bots="greedy", games=games)
    after = cardlib.simulate(game.with_rules("duel"), bots="greedy", games=games)
    return before, after


@lesson.guess(
    "Two [[bots]] play with Duel. In what percentage of their games does someone [[go out]]?",
    PERCENT,
    before_and_after,
    title="Does Duel work?",
    wrong=[
        WrongIdea(
            "A fix only helps a bit.",
            "Play 2 and 5 against 3 and 4 with Duel. The knocker's hand shrinks on every turn.",
            (0, 85),
        )
    ],
)
def our_fix(tables):
    before, after = (rate(games.ending == "out") for games in tables)
    turns = [mean(games.turns).value for games in tables]
    chart = charts.bars(
        f"Duel takes the games that finish from {before.value:.0%} to {after.value:.0%}",
        simulated(after.n, "two greedy bots for each bar, on the same deals"),
        {"usual rules": before, "with Duel": after},
        "share of games in which someone goes out",
    )
    meaning = f"""
        That is the number we aimed at. Now comes the question that designers forget: **what else
        moved?** The average game went from about {turns[0]:.0f} turns to about {turns[1]:.0f}. That
        is a [[side effect]], and we have to decide whether we like it.
    """
    return Reveal(f"{after.value:.0%}", meaning, chart, 100 * after.value)


lesson.part(
    "Test your own",
    8,
    say="“Write your prediction first. It only counts if it could turn out wrong.”",
    cut="A pair with no rule can start from a ready-made card, and change one part.",
)
lesson.write(
    "diary_before",
    """
    Start a design diary. Use your rule from lesson 3, or a new one for the same game. Write your
    [[prediction]] *before* you test it.
    """,
    "The problem, and my evidence for it",
    "My rule",
    "I predict that this number will go up or down",
    title="Diary: before",
    model=[
        "Two-player games get stuck. Ours did, and nobody went out in about 65% of the bots' "
        "games.",
        "After a surrender, the knocker also discards a card.",
        "The games that finish will go up to more than nine in ten, and games will be shorter.",
    ],
    rubric=[
        "States a problem and a rule.",
        "Gives evidence for the problem, and aims the rule at it.",
        "Also predicts a change in a number that the test could show to be wrong.",
    ],
    wrong=[
        WrongIdea(
            "I predict that the game will be better.",
            "Which number will show it? What result would prove you wrong?",
        )
    ],
)
lesson.rules(
    "my_card",
    """
    Build your [[rule card]], and press **Test my rules**. If your rule from lesson 3 is not here,
    go back to the start and choose its file with **Carry on from a hand-in**. Then open **Swap
    rules with another table**, and copy the [[rules code]] onto your score sheet.
    """,
    GAME,
    title="My first version",
    on_paper="Write your rule on the card.",
    start_from=(3, "my_card"),
    example=[GAME.with_rules(FIRST_CARD)],
    model=[str(FIRST_CARD)],
)

lesson.part(
    "Swap with another table",
    13,
    say="""“Hand over the card, and say nothing. If they have to ask, the card has a gap.” Stop play
    after eight minutes, and have the pairs tell each other one thing to keep and one to change.""",
    cut="Stop play after five minutes, even if nobody has won.",
)
lesson.say(
    """
    1. Copy your rule onto your score sheet, word for word. Swap sheets with another table, and do
       not explain your rule.
    2. Play one game with *their* rule. Use the whole deck, 26 cards each, just as the bots did.
    3. Fill in one row of their sheet, even if the game got stuck or you ran out of time.
    4. Give the sheet back. Tell them one thing to keep, and one thing to change.
    """,
    "paper",
)
lesson.rules(
    "their_card",
    """
    See what the bots make of the other table's rule. Build it from their sheet, or type their
    [[rules code]] under **Swap rules with another table**.
    """,
    GAME,
    title="The other table's rule",
    on_paper="Copy the other table's rule here, exactly as you understood it.",
    example=[GAME.with_rules(THEIR_CARD)],
    model=[str(THEIR_CARD)],
)
lesson.write(
    "diary_playtest",
    """
    Bots cannot be bored, confused or delighted. Now that the other table has played **your** rule,
    write down what they found.
    """,
    "How their game ended, how long it took, and its fun from 1 to 5",
    "One thing that they said or did",
    title="Diary: the playtest",
    model=[
        "Player A went out after six minutes. They gave it 3 for fun.",
        "They said that they stopped caring about straights, because they could just throw away "
        "their bad cards.",
    ],
    rubric=[
        "Records how the game went.",
        "Also reports something that the players said or did.",
        "That report is something that bots could not have shown.",
    ],
)

lesson.part(
    "Revise it",
    10,
    say="“Change one thing, because of something that you saw or heard. Then test it again.”",
    cut="Set the last diary entry as homework.",
)
lesson.rules(
    "revised_card",
    """
    Make a second version of your rule. Change one thing, because of what the bots or the other
    table showed you. Is it better?
    """,
    GAME,
    title="My second version",
    start_from=(6, "my_card"),
    example=[GAME.with_rules(SECOND_CARD)],
    model=[str(SECOND_CARD)],
)
lesson.write(
    "diary_after",
    "Finish your diary. A fix that failed is worth as much as one that worked, if you can say why.",
    "Did my prediction come true? Give the numbers, and say who played",
    "What else changed, and how I revised my rule",
    "What I still do not know, and what I would try next",
    title="Diary: after",
    model=[
        "Yes. With greedy bots, the games that finish went from about 35% to 100%.",
        "Games got much shorter, and the other table said that straights stopped mattering. So in "
        "my second version you discard only after a red card is surrendered.",
        "I do not know whether people will remember the colour, or just knock with red cards all "
        "the time. I would watch another pair play the second version.",
    ],
    rubric=[
        "Says whether the prediction came true.",
        "Gives the numbers, and a revision that follows from the evidence.",
        "Also keeps apart what bots showed, what people showed, and what is still unknown.",
    ],
    wrong=[
        WrongIdea(
            "The other table liked it, so it works.",
            "That was one game, between two friends of yours. What did the bots' games show?",
        ),
        WrongIdea(
            "The test saw no clear change, so the rule does nothing.",
            "How often did the rule take effect? A small change needs more games before it shows.",
        ),
    ],
)
