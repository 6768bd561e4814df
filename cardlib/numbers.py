"""Numbers as people type them: "1,000", "about 70", "83⅓", "1 in 100"."""

import re
from fractions import Fraction
from unicodedata import normalize

from cardlib.errors import BadInput

_LONGEST = 100
_SPELT = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty""".split()
_IN_DIGITS = {word: str(number) for number, word in enumerate(_SPELT)} | {
    **{"none": "0", "half": "1/2", "fifty": "50"},
    **{"percent": "%", "per cent": "%", "out of": "in"},
}
_WORD = re.compile(f"(?<![a-z])({'|'.join(_IN_DIGITS)})(?![a-z])")
_COUNTED = "cards games turns rounds players points times"

_HEDGE = r"(?:[~≈=']|about|approx(?:imately|\.)?|around|roughly|maybe|ca?\.)"
_DIGITS = r"(?:[1-9]\d{0,2}(?:(?:,\d{3})+|(?:[' ]\d{3})+)(?:\.\d+)?|\d+(?:[.,]\d+)?|[.,]\d+)"
_NUMBER = re.compile(
    rf"{_HEDGE}? ?(?P<sign>[-+]?)(?:(?P<units>\d+) (?=\d+/))?(?P<top>{_DIGITS})"
    rf"(?: ?(?P<over>/|in) ?(?P<bottom>{_DIGITS}))? ?(?P<unit>%|[a-z]*?) ?(?:-?ish)?[?.!]*"
)


def whole_number_typed(label: str, text: object, low: int, high: int) -> int:
    """A count or a seed, or a `BadInput` that begins with `label`.

    >>> whole_number_typed("Games", "1,000", 1, 5000)
    1000
    """
    value = _value(label, str(text), high, "", None)
    if value is None or value.denominator != 1 or not low <= value <= high:
        raise _refusal(label, str(text), "a whole number", low, high)
    return int(value)


def number_typed(
    label: str, text: object, low: float, high: float, unit: str = "", out_of: int | None = None
) -> float:
    """A number in `unit`, such as "%" or "cards". A share is taken of `out_of`.

    >>> number_typed("My answer", "about 1 in 4", 0, 100, "%")
    25
    >>> number_typed("My answer", "5%", 0, 1000, "games", out_of=1000)
    50
    """
    value = _value(label, str(text), high, unit, 100 if unit == "%" else out_of)
    if value is None or not low <= float(value) <= high:
        raise _refusal(label, str(text), "a number", low, high)
    return int(value) if value.denominator == 1 else float(value)


def quoted(text: str) -> str:
    """Somebody's words, short enough to say back to them."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def tidy(text: str) -> str:
    """Without the differences of case, width and spacing that mean nothing."""
    plain = normalize("NFKC", text).replace("’", "'").replace("_", " ")
    return " ".join(re.sub("[\u200b-\u200f\ufeff]", "", plain).casefold().split())


def _value(label: str, text: str, high: float, unit: str, out_of: int | None) -> Fraction | None:
    """None for what is no number. What could be either of two numbers raises a question."""
    found = _NUMBER.fullmatch(_in_digits(text)) if len(text) <= _LONGEST else None
    if not found or not _fits(found["unit"], unit, out_of):
        return None
    ask = f"{label}: {quoted(text.strip())} could mean two things."
    if high >= 1_000 and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", found["top"]):
        raise BadInput(f"{ask} Type thousands without the dot, or use fewer decimals.")
    top, bottom = _plain(found["top"], high), _plain(found["bottom"] or "1", 1_000)
    if not bottom:
        return None
    value = int(found["units"] or 0) + top / bottom
    if found["unit"] == "%":
        value *= Fraction(out_of or 100, 100)
    elif found["over"] and not found["units"]:
        if out_of and found["over"] == "/" and top and top + bottom == 100:  # odds, as in 70/30
            raise BadInput(f"{ask} Type it as a percentage, such as {top}%.")
        if not out_of and found["over"] == "in" and bottom != high:
            return None
        value *= out_of or (bottom if bottom == high else 1)  # "4/5" on a scale up to 5 is 4
    elif 0 < value < 1 and out_of and out_of >= 100 and not found["unit"]:
        small = f"{float(value):g}{'' if unit == '%' else ' '}{unit}"
        raise BadInput(f"{ask} Type {float(value * 100):g}% or {small.strip()}.")
    return -value if found["sign"] == "-" else value


def _in_digits(text: str) -> str:
    # The space keeps 1½ from becoming 11/2. A raised digit is a power, not one more digit.
    words = tidy(re.sub("[²³¹⁰-⁹]", "^", re.sub("(?=[¼-¾⅐-⅞])", " ", text)))
    words = _WORD.sub(lambda word: _IN_DIGITS[word[0]], words.replace("⁄", "/"))
    words = re.sub("[−–]", "-", words).replace(" and a 1/2", " 1/2")
    return re.sub(r"\b50 ?[-/: ] ?50\b ?%?", "50%", words)


def _fits(typed: str, unit: str, out_of: int | None) -> bool:
    """Whether the word after a number leaves its size alone: "3 cards", but not "3 thousand"."""
    if typed == "%":
        return out_of is not None
    stem = typed.removesuffix("s")
    return not typed or any(stem and name.startswith(stem) for name in (unit or _COUNTED).split())


def _plain(digits: str, high: float) -> Fraction:
    """A comma marks thousands where they are likely. In 83,333 out of 100 it is a decimal mark."""
    grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits)
    thousands = grouped and (high >= 1_000 or not re.fullmatch(r"\d+,\d\d[1-9]", digits))
    return Fraction(re.sub("[' ]", "", digits).replace(",", "" if thousands else "."))


def _refusal(label: str, text: str, kind: str, low: float, high: float) -> BadInput:
    wanted = f"{kind} from {low:,} to {high:,}"
    if high > 10**9 and not re.search(r"\d{10}", text):  # a seed's limit is seldom of interest
        wanted = f"{kind} such as {max(low, 7):,}"
    instead = f", not {quoted(text.strip())}" if text.strip() else " first"
    return BadInput(f"{label}: type {wanted}{instead}.")
