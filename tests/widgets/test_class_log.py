import subprocess
import sys

import ipywidgets
import pytest

from cardlib import read_playtests
from cardlib.widgets import ClassLog
from cardlib.widgets.parts.chart_box import ChartBox
from cardlib.widgets.parts.files import Download
from cardlib.widgets.parts.form import Form


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setattr("cardlib.widgets.class_findings.SIMULATED_GAMES", 10)
    return ClassLog()


def rows(*turns, rules="shortest straight 2 and reverse"):
    return "game,players,rules,turns,winner,fun\n" + "".join(
        f"window,3,{rules},{each},A,4\n" for each in turns
    )


def showing(widget, kind):
    if widget.layout.display == "none":
        return []
    inside = [found for child in getattr(widget, "children", ()) for found in showing(child, kind)]
    return [widget] * isinstance(widget, kind) + inside


def words(page):
    return " ".join(each.value for each in showing(page, ipywidgets.HTML))


def buttons(page, label):
    return [each for each in showing(page, ipywidgets.Button) if each.description == label]


def paste(page, text):
    form = showing(page, Form)[0]
    form.enter("rows", text)
    form.enter("add")
    return form.values["rows"]


def turns(page):
    return page.playtests.games.turns.tolist()


@pytest.mark.slow
def test_pastes_and_files_of_one_name_add_up_and_any_can_be_removed(page):
    assert paste(page, rows(11, 12)) == ""
    paste(page, rows(13))
    page.add([("playtests.csv", rows(14).encode()), ("playtests.csv", rows(15).encode())])
    assert turns(page) == [11, 12, 13, 14, 15]
    assert "playtests.csv (2)" in words(page)
    buttons(page, "Remove")[1].click()
    assert turns(page) == [11, 12, 14, 15]
    assert "of 4 whole games" in words(page)
    download = next(d for d in showing(page, Download) if d.label == "Download the games")
    assert read_playtests(download.make()).games.equals(page.playtests.games)


@pytest.mark.slow
def test_a_source_given_twice_counts_once_in_whatever_form(page):
    page.add([("a.csv", rows(11, 11).encode())])
    paste(page, rows(11, 11).replace(",", "\t"))
    assert turns(page) == [11, 11]
    buttons(page, "Count them again")[0].click()
    assert turns(page) == [11] * 4
    buttons(page, "Count them once")[0].click()
    assert turns(page) == [11, 11]


@pytest.mark.slow
def test_no_note_says_that_a_copy_counts_when_it_was_left_out(page):
    page.add([(name, b"game,players,winner\nwindow,2,A\nwindow,3,B") for name in ("one", "two")])
    (note,) = page.playtests.notes.reason
    assert (len(page.playtests.games), "one" in note, "count" in note) == (2, True, False)


def test_a_form_downloaded_twice_counts_once_where_the_two_overlap(page):
    page.add([("monday.csv", rows(11, 12).encode()), ("friday.csv", rows(11, 12, 13).encode())])
    assert turns(page) == [11, 12, 13]
    buttons(page, "Remove")[0].click()
    assert turns(page) == [11, 12, 13]


@pytest.mark.slow
def test_a_forms_timestamps_show_an_overlap_in_any_order(page):
    def form(*minutes):
        answers = [f"2026/03/09 10:{each}:07 AM GMT,window,3,{each},A" for each in minutes]
        return "form.csv", "\n".join(["Timestamp,game,players,turns,winner", *answers]).encode()

    page.add([form(11, 12), form(13, 12), form(13)])
    assert turns(page) == [11, 12, 13]


@pytest.mark.slow
def test_two_tables_with_the_same_single_result_both_count(page):
    page.add([("playtests.csv", rows(11).encode())] * 2)
    paste(page, rows(11))
    assert turns(page) == [11, 11, 11]


@pytest.mark.slow
def test_what_cannot_be_read_is_named_and_costs_nothing(page):
    page.add([("notes.txt", b"hello"), ("<b>.csv", rows(11).encode())])
    assert "Cannot read notes.txt" in words(page)
    assert "&lt;b&gt;.csv" in words(page)
    assert paste(page, "window,3,A") == "window,3,A"
    assert turns(page) == [11]


@pytest.mark.slow
def test_no_chart_outlives_its_games(page):
    buttons(page, "Try a simulated example")[0].click()
    assert "Bots played these games" in words(page)
    paste(page, rows(11, rules="our secret"))
    assert turns(page) == [11]
    assert "simulated example" not in words(page)
    assert "does not know the rules “our secret”" in words(page)
    assert sum(box.figure is not None for box in showing(page, ChartBox)) == 1
    buttons(page, "Remove")[0].click()
    assert page.playtests is None
    assert showing(page, ChartBox) == []
    assert "game read" not in words(page)


@pytest.mark.slow
def test_the_chosen_rule_set_stays_chosen_and_is_named_in_plain_words(page):
    paste(page, rows(11, 12, rules="reverse") + rows(13, rules="min_straight=2"))
    showing(page, Form)[1].enter("rules", "Window (3 players, shortest straight 2)")
    paste(page, rows(14, rules="reverse"))
    caption = showing(page, ChartBox)[0].figure.caption
    assert "10 games of Window (3 players, shortest straight 2), by greedy bots" in caption
    assert "<td>Window (3 players, shortest straight 2)</td>" in words(page)
    assert "min_straight" not in words(page)


@pytest.mark.slow
def test_the_page_opens_before_pandas_or_plotly_is_loaded():
    script = "import sys; from cardlib.widgets import ClassLog; ClassLog(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"ipywidgets", "pandas", "plotly"} & set(loaded) == {"ipywidgets"}
