"""Rules that students might invent, each with the calls that would be right. Model-labelled."""

from typing import Any

from cardlib import BathroomWindow, RuleCard, RushHour

W2, W4 = BathroomWindow(players=2), BathroomWindow(players=4)
R2, R3 = RushHour(players=2, rounds=1), RushHour(players=3, rounds=1)

CASES: list[tuple[Any, Any, str]] = [
    (W2, RuleCard("knock", then="win"), "breaks"),
    (W4, RuleCard("knock", "K", then="win"), "breaks"),
    (W4, RuleCard("escape", then="forbid"), "breaks"),
    (W2, RuleCard("knock", then="again"), "breaks"),
    (W2, RuleCard("choice", then="discard", amount=5), "breaks"),
    (R2, RuleCard("lay", then="win"), "breaks"),
    (R2, RuleCard("pass", then="points", amount=5), "breaks"),
    (R2, RuleCard("lay", then="wild"), "breaks"),
    (R3, RuleCard("choice", then="new_driver"), "breaks hurts"),
    (W2, RuleCard("surrender", who="other", then="swap_hands"), "breaks mixed"),
    (W2, RuleCard("escape", then="wild"), "breaks mixed"),
    (R2, RuleCard("lay", "red", then="forbid"), "hurts breaks"),
    (W4, RuleCard("escape", who="other", then="draw", amount=2), "hurts breaks"),
    (W2, "duel", "fixes"),
    (W2, RuleCard("surrender", who="other", then="again"), "fixes"),
    (R2, "detour", "fixes"),
    (R2, RuleCard("lay", then="same_rank"), "fixes"),
    (W4, RuleCard("escape", then="again"), "safe"),
    (W4, RuleCard("knock", "Q", then="reverse"), "safe"),
    (R2, RuleCard("score", "face", then="points"), "safe"),
    (R2, RuleCard("lay", ("red", "score_at_least 100"), then="draw"), "unused"),
]
