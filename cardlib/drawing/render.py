"""The one renderer: a scene as SVG. All text is escaped here."""

from html import escape
from unicodedata import east_asian_width

from cardlib.drawing.faces import back, face
from cardlib.drawing.scene import Box, Scene, Sprite, Words

_GOLD = "#ffd75e"
_BOXES = {
    "felt": 'rx="18" fill="#17603f" stroke="#5b3a1e" stroke-width="6"',
    "seat": 'rx="10" fill="#0e452c"',
    "turn": f'rx="10" fill="#0e452c" stroke="{_GOLD}" stroke-width="3"',
    "place": 'rx="7" fill="none" stroke="#fff" stroke-opacity=".35" stroke-dasharray="5 4"',
    "road": 'rx="10" fill="#30353c" stroke="#d7dade" stroke-width="2"',
    "paint": 'fill="#d7dade"',
    "sign": 'rx="5" fill="#0a6b3d" stroke="#fff" stroke-width="1.5"',
    "closed": 'rx="5" fill="#b3261e" stroke="#fff" stroke-width="1.5"',
    "cover": 'rx="8" fill="#10151b"',
    "gold": f'rx="5" fill="{_GOLD}"',
    "banner": f'rx="12" fill="#10151b" fill-opacity=".93" stroke="{_GOLD}" stroke-width="2"',
}
_WORDS = {
    "plain": 'fill="#d9efe2"',
    "strong": 'fill="#fff" font-weight="700"',
    "gold": f'fill="{_GOLD}" font-weight="700"',
    "dark": 'fill="#16181d" font-weight="700"',
}
_BACKS = {"driver": "#c25a12"}
_SHADE = '<rect width="62" height="86" rx="6" fill="#0e452c" fill-opacity=".42"/>'


def as_svg(scene: Scene) -> str:
    return f"{svg_opening(scene)}{''.join(svg_parts(scene))}</svg>"


def svg_opening(scene: Scene) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {scene.width:g} {scene.height:g}" '
        'font-family="Helvetica, Arial, sans-serif">'
    )


def svg_parts(scene: Scene) -> list[str]:
    """An element each, from the back to the front."""
    return [
        _sprite(item) if isinstance(item, Sprite) else _box(item) if isinstance(item, Box)
        else _words(item)
        for item in scene.items
    ]  # fmt: skip


def text_width(text: str, size: float) -> float:
    """A generous guess, since the reader's fonts are not known here."""
    return size * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "MWmw★►":
        return 1
    return 0.31 if letter in " .,:!'Ifijlrt" else 0.72 if letter.isupper() else 0.58


def _box(box: Box) -> str:
    x, y, width, height = box.area
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f"<rect {place} {_BOXES[box.style]}/>"


def _words(words: Words) -> str:
    squeeze = ""
    if text_width(words.text, words.size) > words.room:
        squeeze = f' textLength="{words.room:.0f}" lengthAdjust="spacingAndGlyphs"'
    return (
        f'<text x="{words.x:.1f}" y="{words.y:.1f}" font-size="{words.size:g}" '
        f'text-anchor="{words.anchor}" {_WORDS[words.style]}{squeeze}>{escape(words.text)}</text>'
    )


def _sprite(sprite: Sprite) -> str:
    if sprite.card:
        art = face(sprite.card, sprite.scale < 0.9, sprite.copies)
    else:
        art = back(_BACKS.get(sprite.style, "#24489c"))
    origin = ' data-from="{:.0f} {:.0f}"'.format(*sprite.origin) if sprite.origin else ""
    place = "translate({:.1f} {:.1f})scale({:.2f})".format(*sprite.at, sprite.scale)
    shade = _SHADE if sprite.style == "dim" else ""
    return f'<g data-key="{sprite.key}" transform="{place}"{origin}>{art}{shade}</g>'
