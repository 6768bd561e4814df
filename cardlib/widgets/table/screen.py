"""Everything that the browser is told, made from the view of the seat that is showing."""

from typing import Any

from cardlib.drawing import all_hands
from cardlib.drawing.layout import scene_of
from cardlib.drawing.render import svg_opening, svg_parts
from cardlib.drawing.scene import HEIGHT, WIDTH, Sight, Spot
from cardlib.drawing.words import as_text, narrate
from cardlib.games.state import State
from cardlib.widgets.table import gestures
from cardlib.widgets.table.gestures import Offer
from cardlib.widgets.table.sitting import Sitting

# How long each event stays up before the next, in milliseconds.
_LINGER = {"straight": 420, "answer": 550, "declare": 1300, "round_over": 2200, "position": 1}
_USUAL_LINGER, _DEAL_LINGER = 850, 30


def offers_now(sitting: Sitting) -> dict[str, Offer]:
    if sitting.deciding is None or sitting.viewer is None:
        return {}
    view = sitting.timeline.state.view(sitting.deciding)
    return gestures.offers(view, sitting.selected, sitting.names)


def sight_of(sitting: Sitting, shown: State, offers: dict[str, Offer]) -> Sight:
    view = shown.seen_by(sitting.viewer)
    dimmed = [p for p in range(len(view.hand)) if offers and not offers[f"card-{p}"].live]
    alone = "you" if len(sitting.people) == 1 else ""
    roles = tuple(f"{getattr(b, '__name__', 'a')} bot" if b else alone for b in sitting.bots)
    sight = Sight(view, sitting.names, sitting.near, roles, raised=sitting.selected)
    sight = sight._replace(dimmed=frozenset(dimmed), declaring=sitting.declaring)
    return all_hands(sight, shown) if sitting.show_all else sight


def screen_of(sitting: Sitting) -> dict[str, Any]:
    offers, timeline = offers_now(sitting), sitting.timeline
    sight = sight_of(sitting, timeline.shown, offers)
    scene, view = scene_of(sight), sight.view
    prompt, buttons = _next_steps(sitting, sight, offers)
    waiting = "Wait for your turn, or skip ahead."
    idle = Offer(False, waiting if sitting.running else "To go on, use the button under the table.")
    return {
        "svg": svg_opening(scene),
        "parts": svg_parts(scene),
        "text": as_text(sight),
        "spots": [_spot(spot, offers.get(spot.id, idle), sitting) for spot in scene.spots],
        "narration": _narration(sitting, sight),
        "prompt": prompt,
        "buttons": buttons,
        "cover": sight.names[sitting.near] if sitting.deciding is not None and not offers else "",
        "tools": _tools(sitting),
        "play": "Pause" if sitting.running else "Replay" if sitting.finished else "Play",
        "move": timeline.move,
        "moves": len(timeline.line) - 1,
        "turn": f"Turn {view.turns}",
        "lines": [
            f"Line {number + 1}: turns {fork} to {max(fork, line[-1].turns)}"
            for number, (line, fork) in enumerate(zip(timeline.lines, timeline.forks, strict=True))
        ],
        "line": timeline.line_number,
        "all": sitting.show_all,
        "dealing": sitting.dealing,
        "wait": _wait(sitting),
    }


def _narration(sitting: Sitting, sight: Sight) -> str:
    events = sight.view.events
    if events and events[-1].kind == "deal" and not sitting.dealing:
        return "The cards are dealt."
    return narrate(events[-1], sight.view, sight.names) if events else ""


def _wait(sitting: Sitting) -> int:
    """Milliseconds until the browser should ask for the next event; 0 for never."""
    if not sitting.running:
        return 0
    if sitting.hurrying:
        return 1
    events = sitting.timeline.shown.events
    if sitting.dealing or (events and events[0].kind == "position" and sitting.coming):
        return _DEAL_LINGER
    return _LINGER.get(events[-1].kind if events else "", _USUAL_LINGER)


def _spot(spot: Spot, offer: Offer, sitting: Sitting) -> dict[str, Any]:
    sizes = zip(spot.area, (WIDTH, HEIGHT) * 2, strict=True)
    return _control(spot.id, spot.name, offer) | {
        "box": [round(100 * length / whole, 2) for length, whole in sizes],
        "picked": spot.id == f"card-{sitting.selected}",
        "sprite": spot.sprite,
    }


def _control(id: str, name: str, offer: Offer) -> dict[str, Any]:
    return {"id": id, "name": name, "live": offer.live, "tip": offer.tip, "lights": offer.lights}


def _next_steps(
    sitting: Sitting, sight: Sight, offers: dict[str, Offer]
) -> tuple[str, list[dict[str, Any]]]:
    """The prompt under the table, and the buttons that go with it."""
    names, to_move = sitting.names, sight.view.to_move

    def only(prompt: str, id: str, label: str) -> tuple[str, list[dict[str, Any]]]:
        return prompt, [_control(id, label, Offer(True))]

    if offers:
        whose = "Your turn." if len(sitting.people) == 1 else f"{names[sitting.near]}'s turn."
        buttons = [_control(id, offer.label, offer) for id, offer in offers.items() if offer.label]
        return f"{whose} {gestures.prompt(sight.view, sitting.selected)}", buttons
    if sitting.deciding is not None:
        name = names[sitting.deciding]
        return only(f"Pass to {name}. Everyone else, look away.", "uncover", f"Show {name}'s cards")
    if sitting.declaring is not None:
        return only(f"An exit matches {names[sitting.declaring]}'s driver.", "declare", "Exit!")
    if sitting.finished:
        return only("The game is over.", "again", "Try again" if sitting.problem else "Deal again")
    if sitting.mode == "paused":
        return only("Paused.", "resume", "Play on from here")
    if sitting.dealing:
        return only("Dealing…", "skip", "Skip the deal")
    thinking = sitting.timeline.between_moves and to_move is not None
    return only(f"{names[to_move or 0]} is to move." if thinking else "", "skip", "Skip ahead")


def _tools(sitting: Sitting) -> dict[str, str]:
    """For each button above the table, why it is not live; blank when it is."""
    timeline, stuck = sitting.timeline, ""
    if timeline.at_end and sitting.deciding is not None:
        stuck = f"{sitting.names[sitting.deciding]} must move first."
    return {
        "undo": "No person has moved yet." if sitting.undo_point() is None else "",
        "back": "" if timeline.move or timeline.frame else "This is the start.",
        "play": stuck,
        "forward": "The game is over." if sitting.finished else stuck,
    }
