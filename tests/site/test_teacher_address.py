"""Where the teacher's folder gets its name, and how the Pages workflow tells it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from cardlib import cli
from cardlib.site.teacher_address import SECRET, teacher_folder

WORKFLOW = Path(__file__).parents[2] / ".github/workflows/pages.yml"


@pytest.fixture(autouse=True)
def away_from_github(monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY_ID", raising=False)
    monkeypatch.setenv(SECRET, "")  # how GitHub passes a secret that is not set


def test_a_first_build_gets_a_name_of_its_own_which_the_next_keeps():
    first = teacher_folder()
    assert teacher_folder() != first == teacher_folder(earlier=first)


def test_on_github_the_name_follows_the_repository_without_showing_its_id(monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY_ID", "123456789")
    ours = teacher_folder()
    # Teachers have bookmarked theirs, so this must hold in every release.
    assert ours == "teacher-d34fd4b4b5a275f2fe74f5319d179ea7"
    monkeypatch.setenv("GITHUB_REPOSITORY_ID", "123456790")
    assert teacher_folder() != ours


def test_a_secret_comes_first_even_when_pasted_with_a_line_end(monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY_ID", "123456789")
    monkeypatch.setenv(SECRET, "four-words-of-mine\n")
    assert teacher_folder("teacher-earlier") == "teacher-four-words-of-mine"


@pytest.mark.parametrize("secret", ["answers", "four words of mine", "../../somewhere-else"])
def test_a_secret_that_is_short_or_does_not_fit_a_link_stops_the_build(
    secret, monkeypatch, tmp_path
):
    monkeypatch.setenv(SECRET, secret)
    with pytest.raises(SystemExit, match=SECRET):
        cli.main(["--site", str(tmp_path), "--pyodide", str(tmp_path)])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="The workflow's steps are written for bash.")
@pytest.mark.parametrize(("secret", "told"), [("", "teacher-abc"), ("abc", "teacher-YOUR-SECRET")])
def test_the_workflow_shows_both_links_but_never_the_secret(tmp_path, secret, told):
    jobs = yaml.safe_load(WORKFLOW.read_text("utf-8"))["jobs"]
    build, show = (step["run"] for job in jobs.values() for step in job["steps"] if "run" in step)
    (tmp_path / "start.py").write_text("import os; os.makedirs('site/teacher-abc')")

    def run(script, **variables):
        files = {"GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary"}
        script = script.replace("python ", f"'{sys.executable}' ")
        subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env=os.environ | files | variables, check=True
        )

    run(build, **{SECRET: secret})
    folder = (tmp_path / "output").read_text().strip().removeprefix("teacher=")
    run(show, SITE="https://example.org/class/", TEACHER=folder)
    links = [word for word in (tmp_path / "summary").read_text().split() if "://" in word]
    assert links == ["https://example.org/class/", f"https://example.org/class/{told}/"]
