"""The commands that the manual shows, run as they stand."""

import os
import re
import shlex
import signal
import subprocess
import sys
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_option_exists_and_every_link_leads_somewhere(page):
    for line in re.findall(
        r"^(?:\S+=\S+ )?shotline (.*)", "".join(blocks(page)).replace("\\\n", " "), re.MULTILINE
    ):
        command, words = typer.main.get_command(app), shlex.split(line, comments=True)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        options = {name for each in command.params for name in each.opts}
        assert {word for word in words if word.startswith("--")} <= options, line
    for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / link).exists(), link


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
        r"^shotline watch", "timeout --preserve-status -s INT 15 shotline watch", script, flags=re.MULTILINE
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
