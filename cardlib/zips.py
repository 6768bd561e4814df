"""Reading and writing ZIP files. Refusals are worded to follow "Cannot read class.zip:"."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable
from functools import partial

from cardlib.errors import BadInput

MOST_FILES = 2_000

Unpack = Callable[[], bytes]

_DAMAGED = "it is damaged, or has a password"
_LITTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)")


def is_litter(path: str) -> bool:
    """Is this a hidden file, or one that an operating system leaves in folders?"""
    return bool(_LITTER.search(path))


def unzipped(data: bytes, most_bytes: int) -> list[tuple[str, Unpack]]:
    """Each file's path, and a function that unpacks it. So a damaged file costs only itself."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadInput(_DAMAGED) from None
    files = [each for each in archive.infolist() if not (each.is_dir() or is_litter(each.filename))]
    if len(files) > MOST_FILES:
        raise BadInput(f"it holds over the limit of {MOST_FILES:,} files")
    if sum(each.file_size for each in files) > most_bytes:
        raise BadInput(f"it unpacks to over the limit of {most_bytes // 10**6} MB")
    return [(each.filename, partial(_unpack, archive, each)) for each in files]


def _unpack(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(file) as content:
            return content.read(file.file_size + 1)  # with no size, it unpacks all before checking
    except Exception:  # zipfile passes on the errors of each kind of packing
        raise BadInput(_DAMAGED) from None


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files:
            entry = zipfile.ZipInfo(name)  # it has no date, so the same files give the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
