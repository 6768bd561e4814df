"""Made-up hand-ins, and a desk driven by the messages that its page sends."""

import csv
import io
import zipfile
from html import escape

from cardlib.lessons import Collector
from cardlib.lessons.script import script

RIGHT = "Lay the 7 on the 8"


def hand_in(name, time="2026-01-01", lesson=7, file="", first=None, **answers):
    sections = ""
    for key, values in (answers or {"gridlock": [""]}).items():
        kind = getattr(script(lesson).questions.get(key), "kind", "write")
        spans = "".join(f'<span class="answer">{escape(each)}</span>' for each in values)
        if key in (first or {}):
            note = "Right." if first[key] == RIGHT else "Not yet."
            spans += f'<i class="first-answer">{first[key]}</i><i class="first-note">{note}</i>'
        spans += '<p class="note">Right.</p>' * (values == [RIGHT])
        sections += f'<section data-key="{key}" data-kind="{kind}"><div>?</div>{spans}</section>'
    page = (
        f'<main data-cardlib-hand-in="2" data-lesson="{lesson}"><b id="name">{escape(name)}</b>'
        f'<time datetime="{time}"></time>{sections}</main>'
    )
    return file or f"{name}.html", page.encode()


def desk_with(*files):
    desk = Collector()
    desk.receive(list(files))
    return desk


def results(desk, marks):
    """The download, as the browser gets it."""
    buffers = []
    desk.top.send = lambda message, sent=(): buffers.extend(sent)
    desk.top.hear({"marks": marks})
    return buffers[0]


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def rows_in(text):
    return list(csv.DictReader(io.StringIO(text)))


def downloaded(desk, marks):
    """The gradebook's rows and the feedback pages."""
    files = files_in(results(desk, marks))
    pages = {name: text for name, text in files.items() if name.endswith(".html")}
    return rows_in(files["gradebook.csv"]), pages


def ids(desk, question=0):
    return [answer["ids"][0] for answer in desk.top.spec["sheet"][question]["answers"]]
