"""Draw docs/tour.svg, the README's moving picture, from a real move and a real verdict.

python tools/tour_picture.py
"""

from html import escape
from textwrap import wrap

from cardlib import BathroomWindow, Escape, Knock, RuleCard
from cardlib.drawing import all_hands
from cardlib.drawing.layout import scene_of
from cardlib.drawing.render import svg_parts
from cardlib.drawing.scene import WIDE, Sight, Sprite
from cardlib.lab import verdict
from cardlib.paths import shipped

GAME = BathroomWindow(players=2)
CARD = RuleCard("surrender", then="discard", name="Let it go")
NAMES = ("A", "B")
WIDTH, HEIGHT = WIDE
BAND = 56  # the height of the caption
STEP, STUCK_AT, CARD_AT, VERDICT_AT, LOOP = 0.75, 6.45, 9.0, 13.0, 21.0  # seconds
GOLD, INK, PAPER, GREEN = "#ffd75e", "#1b2420", "#fffdf7", "#17603f"


def timed(attribute: str, values: dict[float, object], mode: str = "linear") -> str:
    """An attribute's values at those seconds of the loop."""
    points = {0: next(iter(values.values()))} | values | {LOOP: [*values.values()][-1]}
    tag = 'animateTransform type="translate"' if attribute == "transform" else "animate"
    return (
        f'<{tag} attributeName="{attribute}" dur="{LOOP}s" repeatCount="indefinite" '
        f'calcMode="{mode}" values="{";".join(map(str, points.values()))}" '
        f'keyTimes="{";".join(f"{time / LOOP:.4f}" for time in points)}"/>'
    )


def during(start: float, end: float, picture: str) -> str:
    """Where nothing moves, as in print, only what ends the loop is seen."""
    shown = timed("opacity", {0: 0} | {start: 1} | ({end: 0} if end < LOOP else {}), "discrete")
    return f'<g opacity="{int(end == LOOP)}">{shown}{picture}</g>'


def text(words: str, x: float, y: float, size: int, letters: int = 99, look: str = "") -> str:
    return "".join(
        f'<text x="{x}" y="{y + 1.3 * size * row:.0f}" font-size="{size}" {look}>{line}</text>'
        for row, line in enumerate(map(escape, wrap(words, letters)))
    )


def straight() -> str:
    """The table, event by event. Each card slides from where it lay a moment before."""
    dealt = GAME.position(hands=["3H 4D 5C 6H QS JD", "3S 7H 9D KC 10C"], to_move=1)
    knocked = dealt.apply(Knock("3", target=0))
    states = [dealt, knocked, *knocked.apply(Escape("6 5 4 3")).frames()]
    starts = [0.0, *(1.2 + STEP * (n + (n > 0)) for n in range(len(states) - 1))]
    drawn, places = [], {}
    for state, start, end in zip(states, starts, [*starts[1:], LOOP], strict=True):
        scene = scene_of(all_hands(Sight(state.seen_by(None), NAMES), state))
        parts = []
        for item, part in zip(scene.items, svg_parts(scene), strict=True):
            if isinstance(item, Sprite):
                (x, y), places[item.key] = places.get(item.key, item.at), item.at
                if (x, y) != item.at:
                    slide = {
                        start: f"{x - item.at[0]:.0f} {y - item.at[1]:.0f}",
                        start + 0.4: "0 0",
                    }
                    part = f"<g>{timed('transform', slide)}{part}</g>"
            parts.append(part)
        drawn.append(during(start, end, "".join(parts)))
    return "".join(drawn)


def rule_card() -> str:
    shade = f'<rect width="{WIDTH}" height="{HEIGHT}" rx="18" fill="#0b2a1b"/>'
    moves = {CARD_AT: "260 440", CARD_AT + 0.5: "260 55", VERDICT_AT - 0.5: "260 55"}
    card = (
        f'<rect width="240" height="320" rx="16" fill="{PAPER}" stroke="{GOLD}" stroke-width="6"/>'
        + text(
            "RULE CARD", 24, 44, 13, look='fill="#56615b" font-weight="700" letter-spacing="1.5"'
        )
        + text(CARD.name, 24, 86, 32, look=f'fill="{GREEN}" font-weight="700"')
        + text(str(CARD), 24, 144, 24, 16, f'fill="{INK}" font-family="Georgia, serif"')
    )
    slide = timed("transform", moves | {VERDICT_AT: "30 55"})
    return during(CARD_AT, LOOP, f'{shade}<g transform="translate(30 55)">{slide}{card}</g>')


def result() -> tuple[str, str]:
    """The verdict as a picture, and in words."""
    study = verdict(GAME, GAME.with_rules(CARD), games=1000)
    summary, finished = study.summary(), study.table().loc["out"]
    finding = summary.changed.partition(" (give or take")[0]
    parts = [
        f'<rect x="296" y="55" width="434" height="320" rx="16" fill="{PAPER}"/>',
        text(f"{summary.headline} {finding}.", 320, 94, 21, 36, f'fill="{INK}" font-weight="700"'),
    ]
    bars = (("Without it", finished.before, "#8c8c8c"), ("With it", finished.after, GREEN))
    for row, (label, share, colour) in enumerate(bars):
        y, grow = 148 + 42 * row, {VERDICT_AT: 0, VERDICT_AT + 1: round(240 * share)}
        parts += [
            text(label, 320, y + 21, 16, look=f'fill="{INK}"'),
            f'<rect x="404" y="{y}" width="{240 * share:.0f}" height="30" rx="4" fill="{colour}">',
            f"{timed('width', grow)}</rect>",
            text(f"{share:.0%}", round(412 + 240 * share), y + 21, 18, look='font-weight="700"'),
        ]
    cost = f"What it cost. {summary.costs[0]}"
    parts.append(text(cost, 320, 258, 16, 50, f'fill="{INK}"'))
    parts.append(text(summary.source.partition(" Compared")[0], 320, 330, 12, 68, 'fill="#56615b"'))
    return during(VERDICT_AT, LOOP, "".join(parts)), f"{summary.headline} {summary.changed} {cost}"


def captions() -> str:
    steps = {
        (0, STUCK_AT): "Play: a straight goes out the window",
        (STUCK_AT, CARD_AT): "Find the flaw: this game can get stuck",
        (CARD_AT, VERDICT_AT): "Invent a rule, with no code",
        (VERDICT_AT, LOOP): "Learn whether it works",
    }
    look = f'fill="{GOLD}" font-weight="700" text-anchor="middle"'
    return "".join(
        during(*times, text(words, WIDTH / 2, HEIGHT + 36, 24, look=look))
        for times, words in steps.items()
    )


def main() -> None:
    picture, words = result()
    (shipped("docs") / "tour.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT + BAND}" '
        f'width="{WIDTH}" font-family="Helvetica, Arial, sans-serif">'
        f"<title>A straight goes out the window. Rule: {escape(f'{CARD} {words}')}</title>"
        f'<rect width="{WIDTH}" height="{HEIGHT + BAND}" rx="18" fill="#0b2a1b"/>'
        f"{straight()}{rule_card()}{picture}"
        f'<rect y="{HEIGHT}" x="18" width="{WIDTH - 36}" height="{BAND}" fill="#0b2a1b"/>'
        f"{captions()}</svg>\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
