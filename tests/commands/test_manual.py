"""The manual's links lead somewhere, and the commands that it shows run as they stand."""

import os
import re
import shlex
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import typer
from support import ROOT
from support.rig import free_address, run

from shotline.cli import app

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
slow = pytest.mark.slow


def blocks(page):
    return [
        block for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL) if "shotline " in block
    ]


def prose(page):
    """Without the code blocks, in which a comment would look like a heading."""
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """The file and the anchor, which may be empty, of each link within the project."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from the headings. A repeated heading gets -1, -2 and so on."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def test_anchors_come_from_headings_and_not_from_comments(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The paper's `nacu`\n```sh\n# a comment\n```\n## Limits\n## Limits\n[up](#limits)")
    assert anchors(page) == {"the-papers-nacu", "limits", "limits-1"}
    assert list(links(page)) == [(page, "limits")]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{file.name}#{anchor}" if anchor else file.name
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_the_readmes_table_lists_every_page():
    table = (ROOT / "README.md").read_text().split("\n## Manual\n")[1].split("\n## ")[0]
    assert set(re.findall(r"\]\(docs/([^)#]+)", table)) >= {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_option_exists(page):
    for line in re.findall(
        r"^(?:\S+=\S+ )?shotline (.*)", "".join(blocks(page)).replace("\\\n", " "), re.MULTILINE
    ):
        command, words = typer.main.get_command(app), shlex.split(line, comments=True)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        options = {name for each in command.params for name in each.opts}
        assert {word for word in words if word.startswith("--")} <= options, line


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("README.md", "T02"),
        pytest.param("docs/daemon.md", "posterior", marks=slow),
        pytest.param("docs/connecting.md", "burst", marks=slow),
        pytest.param("docs/training.md", "rmse", marks=slow),
    ],
)
@pytest.mark.long
def test_a_pages_first_commands_run(page, shown, tmp_path):
    """On a free port. A command that would wait for Ctrl-C gets it after some seconds."""
    address, script = free_address(), blocks(ROOT / page)[0]
    if "connecting" in page or "training" in page:
        (tmp_path / "s.toml").write_text('extends = "olivine"\nshots = 4')
        run("simulate", tmp_path / "s.toml", "--out", tmp_path / "exports")
        for number, file in enumerate(sorted(tmp_path.glob("exports/burst*"))):
            (tmp_path / file.name).symlink_to(file)
            file.with_name(f"{number or 'first'}.txt").symlink_to(file)
        (tmp_path / "exports/standards.csv").rename(tmp_path / "standards.csv")
        (tmp_path / "bench.toml").write_text('extends = "marscode"' if "training" in page else "")
    script = re.sub(
        r"^shotline (simulate|status|watch|bridge folder \S+) ?",
        rf"shotline \1 --daemon {address} ",
        script,
        flags=re.MULTILINE,
    )
    script = re.sub(r"^(shotline serve [^&#\n]*)(&?)", r"\1&", script, flags=re.MULTILINE)
    script = re.sub(
        r"^shotline watch",
        "timeout --foreground --preserve-status -s INT 15 shotline watch",
        script,
        flags=re.MULTILINE,
    )
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "SHOTLINE_LISTEN": address,
    }
    with (tmp_path / "shown").open("w") as output:
        shell = subprocess.Popen(
            ["bash", "-ec", script], cwd=tmp_path, env=environment, stdout=output, process_group=0
        )
        try:
            assert shell.wait(280) == 0
        finally:
            os.killpg(shell.pid, signal.SIGKILL)
    assert shown in (tmp_path / "shown").read_text()
