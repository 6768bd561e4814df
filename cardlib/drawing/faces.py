"""The artwork of one card, 62 by 86, as SVG."""

from functools import cache

from cardlib.deck import RANK_SIGNS, SUIT_NAMES, Card

_OUTLINES = {
    "♠": "M0-5.5C2-3 5-1.3 5 1.1a2.4 2.4 0 0 1-4.4 1.3Q.8 4.5 2 5.5h-4"
    "Q-.8 4.5-.6 2.4A2.4 2.4 0 0 1-5 1.1C-5-1.3-2-3 0-5.5z",
    "♥": "M0 5.2C-2 2.5-5 .6-5-2a2.6 2.6 0 0 1 5-1 2.6 2.6 0 0 1 5 1C5 .6 2 2.5 0 5.2z",
    "♣": "M-1.4-.9a2.5 2.5 0 1 1 2.8 0 2.5 2.5 0 1 1-.9 3Q.8 4.5 2 5.5h-4"
    "Q-.8 4.5-.5 2.1a2.5 2.5 0 1 1-.9-3z",
    "♦": "M0-5.6Q2-2.4 4.3 0 2 2.4 0 5.6-2 2.4-4.3 0-2-2.4 0-5.6z",
}
SUIT_SHAPES = "".join(
    f'<path id="cardlib-{SUIT_NAMES[suit]}" d="{outline}"/>' for suit, outline in _OUTLINES.items()
)

# The heights of the pips in each side column, and of those down the middle.
_PIPS = {
    2: ((), (23, 63)),
    3: ((), (23, 43, 63)),
    4: ((23, 63), ()),
    5: ((23, 63), (43,)),
    6: ((23, 43, 63), ()),
    7: ((23, 43, 63), (33,)),
    8: ((23, 43, 63), (33, 53)),
    9: ((20, 35, 51, 66), (43,)),
    10: ((20, 35, 51, 66), (27.5, 58.5)),
}
_HATS = {
    11: '<path d="M24 24q1-8 9-7l6 7z"/><path d="M32 18q4-6 9-3-3 4-9 3z" fill="#d9a520"/>',
    12: '<path d="M25 24q-4 8-2 12h16q2-4-2-12z" fill="#8a5a2b"/>'
    '<path d="M25 24l-1-5 4 2 3-5 3 5 4-2-1 5z" fill="#d9a520"/>',
    13: '<path d="M25 24l-1-9 4 4 3-5 3 5 4-4-1 9z" fill="#d9a520"/>',
}
_BEARD = '<path d="M26 30q5 3 10 0-1 8-5 8t-5-8z" fill="#e4e4e4"/>'
_UPSIDE_DOWN = 'transform="rotate(180 31 43)"'


def _blank(fill: str) -> str:
    return f'<rect class="edge" width="62" height="86" rx="6" fill="{fill}" stroke="#4b5563"/>'


@cache
def back(colour: str) -> str:
    return (
        f'{_blank("#fff")}<rect x="3.5" y="3.5" width="55" height="79" rx="4" fill="{colour}"/>'
        '<path d="M31 12 52 43 31 74 10 43zM31 26 43 43 31 60 19 43z" fill="none" stroke="#fff" '
        'stroke-opacity=".5" stroke-width="1.5"/>'
    )


@cache
def face(card: Card, small: bool, copies: int = 1) -> str:
    """A small card has a larger index and no pips. One without a suit shows its rank alone."""
    ink = "#c1121f" if card.suit in ("♥", "♦") else "#16181d"
    if small:
        art = _index(card, 14, 27, 27)
        if copies > 1:
            art += f'<text x="14" y="52" font-size="18" text-anchor="middle">×{copies}</text>'
        elif card.suit:
            art += _pip(card.suit, 14, 42, 1.7) + _pip(card.suit, 42, 64, 2.6)
    else:
        corner = _index(card, 10, 18, 18) + (_pip(card.suit, 9.5, 27, 1) if card.suit else "")
        art = f"{corner}<g {_UPSIDE_DOWN}>{corner}</g>{_middle(card)}"
    return f'{_blank("#fff" if card.suit else "#fdf3d7")}<g fill="{ink}">{art}</g>'


def _index(card: Card, x: float, y: float, size: float) -> str:
    narrow = f' textLength="{size * 0.92:g}" lengthAdjust="spacingAndGlyphs"' * (card.rank == 10)
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-weight="700" text-anchor="middle"{narrow}>'
        f"{RANK_SIGNS[card.rank]}</text>"
    )


def _pip(suit: str, x: float, y: float, size: float, flipped: bool = False) -> str:
    place = f"translate({x} {y})scale({-size if flipped else size})"
    return f'<use href="#cardlib-{SUIT_NAMES[suit]}" transform="{place}"/>'


def _middle(card: Card) -> str:
    if not card.suit:
        return _index(card, 31, 53, 28)
    if card.rank == 1:
        return _pip(card.suit, 31, 43, 2.7)
    if card.is_face:
        half = (
            '<path d="M19 43q0-9 12-10 12 1 12 10z"/>'
            f'{_HATS[card.rank]}<circle cx="31" cy="28.5" r="5" fill="#f0c9a0"/>'
            f'<path d="M28.5 28h1m3 0h1" stroke="#222"/>{_BEARD * (card.rank == 13)}'
        )
        return (
            '<rect x="18.5" y="11" width="25" height="64" rx="2" fill="#e3edf9" stroke="#9fb3cc"/>'
            f"{half}<g {_UPSIDE_DOWN}>{half}</g>"
            '<path d="M19 43h24" stroke="#d9a520" stroke-width="3"/>'
        )
    sides, centre = _PIPS[card.rank]
    places = [(x, y) for x in (23, 39) for y in sides] + [(31, y) for y in centre]
    size = 1.4 if card.rank < 4 else 1.05
    return "".join(_pip(card.suit, x, y, size, flipped=y > 43) for x, y in places)
