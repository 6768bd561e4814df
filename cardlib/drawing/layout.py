"""Where everything lies on each game's table."""

from math import ceil

from cardlib.deck import Hand
from cardlib.drawing.scene import (
    CARD_HEIGHT,
    CARD_WIDTH,
    HEIGHT,
    WIDTH,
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
from cardlib.drawing.seats import draw_seat, spoken
from cardlib.drawing.words import result
from cardlib.games.rush import RushView
from cardlib.games.table import Event
from cardlib.games.window import WindowView

_NEAR = Area(12, 302, WIDTH - 24, 117)
_ROAD = Area(282, 12, 366, 282)


def scene_of(sight: Sight) -> Scene:
    scene, view = Scene(), sight.view
    scene.add(Box("felt", Area(3, 3, WIDTH - 6, HEIGHT - 6)))
    latest = view.events[-1] if view.events else Event("position")
    # Play goes left, so the seats are listed from the near one's left.
    far = [(sight.near + step) % view.game.players for step in range(1, view.game.players)]
    if isinstance(view, WindowView):
        _window(scene, sight, view, far, latest)
    elif isinstance(view, RushView):
        _rush(scene, sight, view, far, latest)
    return scene


def _window(scene: Scene, sight: Sight, view: WindowView, far: list[int], latest: Event) -> None:
    rows = [far] if len(far) <= 3 else [far[: ceil(len(far) / 2)], far[ceil(len(far) / 2) :]]
    height = 104 if len(rows) == 1 else 80
    areas = {}
    for number, row in enumerate(rows):
        width = (_NEAR.width + 8) / len(row)
        for place, seat in enumerate(row):
            areas[seat] = Area(12 + width * place, 12 + (height + 6) * number, width - 8, height)
    top = 12 + (height + 6) * len(rows)
    y = top + (_NEAR.y - top - CARD_HEIGHT - 22) / 2
    pile, middle, gone = (44.0, y), Area(140, y, 480, CARD_HEIGHT), (654.0, y)
    areas[sight.near] = _NEAR
    player = areas[latest.seat].centred() if latest.seat in areas else middle.centred()

    dealing = latest.kind in ("shuffle", "deal")
    if view.pile_size:
        _pile(scene, pile, view.pile_size, "deck" if dealing else "set aside")
    flying = (latest.number or 0) + 1 if latest.kind == "escape" else 1
    for seat, area in areas.items():
        draw_seat(scene, sight, seat, area, pile if dealing else middle.centred())
    _face_up_pile(scene, gone, view.gone, "out of play", player, flying)

    played = ((view.knock,) if view.knock else ()) + view.laid
    for card, at in zip(played, fan(len(played), middle, 1, widest=68), strict=True):
        scene.add(Sprite(scene.key(card), card, at, origin=player))
    caption_y = y + CARD_HEIGHT + 17
    if view.ending:
        _banner(scene, sight, Area(140, y, 480, CARD_HEIGHT + 10))
    elif view.knock and view.knocker is not None and view.to_move is not None:
        caption = f"{sight.names[view.knocker]} knocks on {sight.names[view.to_move]}"
        scene.add(Words(caption, WIDTH / 2, caption_y, 16, "gold", room=480))
    else:
        scene.add(Box("place", Area(*middle.centred(), CARD_WIDTH, CARD_HEIGHT)))
        if view.surrenders * 2 >= view.game.stall_limit:
            streak = f"Surrenders in a row: {view.surrenders} of {view.game.stall_limit}"
            scene.add(Words(streak, WIDTH / 2, caption_y))


def _rush(scene: Scene, sight: Sight, view: RushView, far: list[int], latest: Event) -> None:
    height = min(94, (_ROAD.height + 6) / len(far) - 6)
    top = _ROAD.y + (_ROAD.height + 6 - (height + 6) * len(far)) / 2
    areas = {seat: Area(12, top + (height + 6) * row, 260, height) for row, seat in enumerate(far)}
    areas[sight.near] = _NEAR
    pile, gone = (672.0, 46.0), (672.0, 176.0)
    player = areas[latest.seat].centred() if latest.seat in areas else pile

    heading = f"Round {view.round + 1} of {view.game.rounds}"
    scene.add(Words(heading, 703, 31, 14, "strong", room=96), Box("road", _ROAD))
    _pile(scene, pile, view.pile_size, "in the pile", "driver")
    for seat, area in areas.items():
        draw_seat(scene, sight, seat, area, pile)
    _exits(scene, view, latest, player)
    _face_up_pile(scene, gone, view.gone, "out of play", player)
    if view.ending:
        _banner(scene, sight, Area(140, _NEAR.y + 22, 480, 90))


def _exits(scene: Scene, view: RushView, latest: Event, origin: Point) -> None:
    """Three lanes, numbered row by row (R2)."""
    columns, lane = ceil(view.game.exits / 3), _ROAD.height / 3
    for line in (1, 2):
        for dash in range(9):
            scene.add(Box("paint", Area(_ROAD.x + 12 + 40 * dash, _ROAD.y + lane * line, 22, 2)))
    width = (_ROAD.width - 8) / columns
    scale, beside = min(0.94, (width - 3) / CARD_WIDTH), width > 120
    if not beside:
        scale = min(scale, 0.74)
    for exit, card in enumerate(view.exits):
        row, column = divmod(exit, columns)
        cell = Area(_ROAD.x + 4 + width * column, _ROAD.y + lane * row + 4, width, lane - 6)
        x, y = cell.centred(scale)
        if beside:
            x += 32
            sign, label = Area(x - 68, y + 26, 60, 28), f"EXIT {exit + 1}"
        else:
            y += 10
            sign, label = Area(x, y - 20, CARD_WIDTH * scale, 17), f"{exit + 1}"
        fresh = latest.exit == exit and latest.kind != "exit"
        middle, baseline = sign.x + sign.width / 2, sign.y + sign.height / 2 + 5
        scene.add(
            Box("gold" if fresh else "sign", sign),
            Words(label, middle, baseline, 14, "dark" if fresh else "strong", room=sign.width - 6),
        )
        if latest.kind == "lay" and fresh and view.covered:  # so the new card lands on the old
            scene.add(Sprite(scene.key(view.covered[-1]), view.covered[-1], (x, y), scale))
        scene.add(Sprite(scene.key(card), card, (x, y), scale, origin))
        inset = min(14, width * 0.06)
        area = cell._replace(x=cell.x + inset, width=width - 2 * inset)
        scene.spots.append(Spot(f"exit-{exit}", f"Exit {exit + 1}, {spoken(card)}", area))


def _pile(scene: Scene, at: Point, count: int, caption: str, style: str = "") -> None:
    _label_pile(scene, at, f"{count} {caption}")
    for depth in range(min(count, 3)):
        scene.add(Sprite(f"pile{depth}", None, (at[0] - 2 * depth, at[1] - 2 * depth), style=style))


def _face_up_pile(
    scene: Scene, at: Point, cards: Hand, caption: str, origin: Point, showing: int = 1
) -> None:
    _label_pile(scene, at, f"{len(cards)} {caption}")
    for card in cards[-showing - 1 :]:
        scene.add(Sprite(scene.key(card), card, at, origin=origin if card is cards[-1] else None))


def _label_pile(scene: Scene, at: Point, caption: str) -> None:
    scene.add(
        Box("place", Area(*at, CARD_WIDTH, CARD_HEIGHT)),
        Words(caption, at[0] + CARD_WIDTH / 2, at[1] + CARD_HEIGHT + 17, 13, room=98),
    )


def _banner(scene: Scene, sight: Sight, area: Area) -> None:
    headline, reason = result(sight.view, sight.names)
    middle, room = area.x + area.width / 2, area.width - 24
    scene.add(
        Box("banner", area),
        Words(headline, middle, area.y + 43, 28, "gold", room=room),
        Words(reason, middle, area.y + 70, 15, room=room),
    )
