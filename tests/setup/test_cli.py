import re

import pytest

from cardlib import cli
from cardlib.paths import shipped


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def opened(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr(cli, "open_lab", lambda *arguments: calls.append(arguments))
    monkeypatch.chdir(tmp_path)
    return calls


def test_the_command_copies_the_students_files_and_opens_the_first(opened, tmp_path):
    cli.main(["--port", "9000"])
    folder = tmp_path / "card-notebooks"
    assert opened == [(folder, cli.FIRST_NOTEBOOK, ["--port", "9000"])]
    inside = {name.split("/")[0] for name in files_in(folder) if "/" in name}
    assert inside == {"docs", "lessons", "print"}
    assert not (folder / "docs" / "teaching.md").exists()
    first = cli.FIRST_NOTEBOOK
    assert (folder / first).read_bytes() == (shipped("notebooks") / first).read_bytes()


def test_a_second_run_adds_what_is_missing_and_overwrites_nothing(opened, tmp_path):
    cli.main(["work", "--copy-only"])
    mine, lost, *_ = sorted((tmp_path / "work" / "lessons").iterdir())
    mine.write_text("my answers")
    lost.unlink()
    assert opened == []
    cli.main(["work", "--no-browser", "--teacher"])
    assert mine.read_text() == "my answers"
    assert lost.exists()
    assert files_in(tmp_path / "work" / "teacher") >= files_in(tmp_path / "work" / "lessons")
    assert opened[0][2] == ["--no-browser"]


def test_every_page_of_the_manual_that_a_notebook_names_is_copied_with_it(tmp_path):
    for teacher in (False, True):
        cli.copy_notebooks(tmp_path, teacher)
        text = "".join(notebook.read_text("utf-8") for notebook in tmp_path.rglob("*.ipynb"))
        named = set(re.findall(r"docs/[\w-]+\.md", text))
        assert set() < named <= files_in(tmp_path)


def test_the_students_manual_has_no_link_to_a_page_that_they_lack(tmp_path):
    cli.copy_notebooks(tmp_path)
    text = "".join(page.read_text("utf-8") for page in tmp_path.glob("docs/*.md"))
    assert set() < set(re.findall(r"\]\(([\w-]+\.md)", text)) <= files_in(tmp_path / "docs")


def test_a_folder_that_cannot_be_made_gets_one_sentence(opened, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match=r"Cannot copy the notebooks to .*taken"):
        cli.main(["taken"])
