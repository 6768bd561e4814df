"""Drawing one player's place: the name, the score, the driver and the hand."""

from itertools import groupby

from cardlib.deck import RANK_NAMES, SUIT_NAMES, Card, Hand
from cardlib.drawing.render import text_width
from cardlib.drawing.scene import (
    CARD_HEIGHT,
    CARD_WIDTH,
    Area,
    Box,
    Point,
    Scene,
    Sight,
    Spot,
    Sprite,
    Words,
    fan,
)
from cardlib.drawing.words import driver_of, hand_of, points
from cardlib.errors import counted
from cardlib.games.rush import RushView
from cardlib.games.window import WindowView

_FINGER, _LEGIBLE = 40, 18  # how much of a card must show to be tapped, and to be read


def spoken(card: Card) -> str:
    """A card's name for a screen reader."""
    return RANK_NAMES[card.rank] + (f" of {SUIT_NAMES[card.suit]}" if card.suit else "")


def draw_seat(scene: Scene, sight: Sight, seat: int, area: Area, origin: Point) -> None:
    """Cards that have just arrived come from `origin`."""
    view = sight.view
    scene.add(Box("turn" if seat == sight.awaited or seat in view.winners else "seat", area))
    _heading(scene, sight, seat, area)
    depth = area.height - 31
    scale = min(1, depth / CARD_HEIGHT)
    whole = row = Area(area.x + 8, area.y + 26, area.width - 16, CARD_HEIGHT * scale)
    if isinstance(view, RushView):
        level = row._replace(y=row.y + (depth - row.height) / 2)
        _driver(scene, sight, view, seat, level, origin)
        taken = CARD_WIDTH * scale + 12
        row = row._replace(x=row.x + taken, width=row.width - taken)
    hand = hand_of(sight, seat)
    if seat == sight.near and hand is not None:
        _near_hand(scene, sight, hand, row._replace(height=depth), origin)
    else:
        _far_hand(scene, sight, seat, row, origin)
    if seat == sight.near and sight.cover:
        _cover(scene, sight.cover, Area(whole.x - 4, whole.y - 1, whole.width + 8, depth + 4))
    if reminder := view.game.reminder(view, seat):
        width = min(text_width(reminder, 12), area.width - 28)
        right, bottom = area.x + area.width - 8, area.y + area.height
        scene.add(
            Box("gold", Area(right - width - 10, bottom - 15, width + 10, 17)),
            Words(reminder, right - 5 - width / 2, bottom - 2, 12, "dark", room=width),
        )
    if isinstance(view, WindowView) and seat != sight.near:
        name = f"{sight.names[seat]}, {counted(view.hand_sizes[seat], 'card')}"
        scene.spots.append(Spot(f"seat-{seat}", name, area))


def _cover(scene: Scene, words: str, area: Area) -> None:
    middle, baseline = area.x + area.width / 2, area.y + area.height / 2 + 9
    scene.add(Box("cover", area), Words(words, middle, baseline, 26, "gold", room=area.width - 20))


def _heading(scene: Scene, sight: Sight, seat: int, area: Area) -> None:
    view, y = sight.view, area.y + 19
    mark = "★ " if seat in view.winners else "► " if seat == sight.awaited else ""
    name, tally = mark + sight.names[seat], counted(view.hand_sizes[seat], "card")
    if isinstance(view, RushView):
        tally = points(view.scores[seat])
    room = area.width - 26 - text_width(tally, 14)
    scene.add(
        Words(name, area.x + 10, y, 16, "gold" if mark else "strong", "start", room),
        Words(tally, area.x + area.width - 10, y, 14, "strong", "end"),
    )
    role, used = sight.roles[seat] if sight.roles else "", text_width(name, 16) + 10
    if role and used + text_width(role, 12) < room + 6:
        scene.add(Words(role, area.x + 10 + used, y, 12, anchor="start"))


def _driver(
    scene: Scene, sight: Sight, view: RushView, seat: int, row: Area, origin: Point
) -> None:
    scale = row.height / CARD_HEIGHT
    place = row._replace(width=CARD_WIDTH * scale)
    scene.add(Box("place", place))
    if view.has_driver[seat]:
        card = driver_of(sight, seat)
        key = scene.key(card) if card else f"driver{seat}"
        scene.add(Sprite(key, card, (row.x, row.y), scale, origin, style="driver"))
    label, bottom = "driver" if view.has_driver[seat] else "no driver", row.y + row.height
    scene.add(
        Box("gold", Area(row.x - 3, bottom - 12, place.width + 6, 15)),
        Words(label, row.x + place.width / 2, bottom, 12, "dark", room=place.width + 2),
    )


def _hand_places(count: int, area: Area) -> tuple[float, list[Point]]:
    """A scale for the cards and a place for each: one row while that will do, and then two."""
    is_deep = area.height > CARD_HEIGHT + _FINGER
    step = (area.width - CARD_WIDTH) / max(count - 1, 1)
    if step >= (_FINGER if is_deep else _LEGIBLE):
        return 1, fan(count, area._replace(y=area.centred()[1]), 1, widest=66)
    scale, half = 1 if is_deep and 2 * step >= _LEGIBLE else 0.56, (count + 1) // 2
    lower = area._replace(y=area.bottom - CARD_HEIGHT * scale)
    return scale, fan(half, area, scale, 66 * scale) + fan(count - half, lower, scale, 66 * scale)


def _near_hand(scene: Scene, sight: Sight, hand: Hand, row: Area, origin: Point) -> None:
    scale, places = _hand_places(len(hand), row)
    for place, (card, (x, y)) in enumerate(zip(hand, places, strict=True)):
        y -= 14 * (place == sight.raised)
        style = "dim" if place in sight.dimmed else ""
        key = scene.key(card)
        scene.add(Sprite(key, card, (x, y), scale, origin, style=style))
        width = CARD_WIDTH * scale
        if place + 1 < len(hand) and places[place + 1][0] > x:
            width = min(width, places[place + 1][0] - x)
        below = places[-1][1] - places[place][1]  # the second row covers the foot of the first
        area = Area(x, y, width, min(below or CARD_HEIGHT, CARD_HEIGHT * scale))
        scene.spots.append(Spot(f"card-{place}", spoken(card), area, key))


def _far_hand(scene: Scene, sight: Sight, seat: int, row: Area, origin: Point) -> None:
    """Face down, but for the cards that everyone saw go in."""
    view, scale = sight.view, row.height / CARD_HEIGHT
    shown = hand_of(sight, seat)
    if shown is None:
        shown = view.known[seat] if isinstance(view, WindowView) else ()
    hidden, legible = view.hand_sizes[seat] - len(shown), 28 * scale
    stacks = [[card] for card in shown]
    if (len(shown) + 2) * legible > row.width:  # too many to read, so stack each rank
        stacks = [list(same) for _, same in groupby(shown, lambda card: card.rank)]
    spare = row.width - CARD_WIDTH * scale
    face_step = min(legible * (1 if hidden else 1.8), spare / max(len(stacks) - (not hidden), 1))
    back_step = min(legible * 0.7, (spare - face_step * max(len(stacks) - 1, 0)) / max(hidden, 1))
    steps = [back_step] * hidden + [face_step] * len(stacks)
    x = row.x + (spare - sum(steps[:-1])) / 2
    for place, step in enumerate(steps):
        if place < hidden:
            scene.add(Sprite(f"back{seat}-{place}", None, (x, row.y), scale, origin))
        else:
            stack = stacks[place - hidden]
            key = scene.key(stack[0]) + ("" if stack[0].suit else f"-{seat}")
            scene.add(Sprite(key, stack[0], (x, row.y), scale, origin, len(stack)))
        x += step
