"""Games as flat records, in files and in share codes. See docs/formats.md."""

from cardlib.saves.codes import share_code
from cardlib.saves.files import read_game, saved_text, seating_of
from cardlib.saves.records import Seating

__all__ = ["Seating", "read_game", "saved_text", "seating_of", "share_code"]
