"""The manual's links, paths and commands are those of today's product."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from brickout.cli import command_line

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8").partition("## Docs")[2]
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in readme] == []


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


@each_page
def test_every_source_file_and_program_that_is_named_exists(page):
    text = page.read_text("utf-8")
    named = re.findall(r"(?<![\w/.])((?:\w+/)+\w+\.(?:py|pyx|pxd))\b", text)
    named += [f"{name.replace('.', '/')}.py" for name in re.findall(r"\btests\.[\w.]+\w", text)]
    folders = [ROOT, *(each.parent for each in ROOT.glob("brickout/**/__init__.py"))]
    if page.name != "CHANGELOG.md":  # which also names what has gone
        assert [name for name in named if not any((at / name).exists() for at in folders)] == []


def test_every_option_in_an_example_exists():
    program = typer.main.get_command(command_line())
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    lines = re.findall(r"(?:^[ $]*|`|bin/)brickout ([^`#\n]*--[^`#\n]*)", text, re.MULTILINE)
    assert len(lines) > 20
    for line in lines:
        command = program
        for word in shlex.split(line):
            command = getattr(command, "commands", {}).get(word, command)
        options = {option for parameter in command.params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", line)) <= options, line
