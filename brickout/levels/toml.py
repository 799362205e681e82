"""Brickout's own level files: TOML, with each grid drawn as text. See docs/levels.md."""

import json
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from brickout.arithmetic import divide_up
from brickout.i18n import _
from brickout.levels.boss import MAX_PHASES, MAX_STEPS, Boss, BossPhase, Look, Step
from brickout.levels.course import faults_of
from brickout.levels.document import Content, Page
from brickout.levels.kinds import Bonuses
from brickout.levels.model import (
    BONUS_ROUNDS,
    EMPTY,
    FIRST_VERSION,
    LEVEL_LIMITS,
    NO_SIZE,
    SET_LIMITS,
    STANDARD_GRID,
    Drawing,
    Grid,
    Group,
    Level,
    LevelSet,
    WorldName,
    crop,
    fewest_columns,
    grid_of,
    require_groups,
    rows_of,
)
from brickout.levels.motion import MAX_LINES, TICK_RATE, Line
from brickout.levels.notation import NotationError, read_motion, write_line, write_seconds
from brickout.levels.script import read_script, write_step
from brickout.levels.source import Source
from brickout.levels.toml_text import (
    GRID_KEYS,
    Literals,
    Section,
    Table,
    assignments,
    comments_in,
    edit,
    literal_of,
    load,
    read_back,
)
from brickout.text import plain

SUFFIX = ".toml"
FORMAT = 2
SET_KEYS = ("format", "name", "author", "version", "world", "level")
LABEL_KEYS = ("name", "author", "par", "world", "hint", "bonus_round")
LEVEL_KEYS = (*LABEL_KEYS, "columns", "cell", *GRID_KEYS, "group", "phase")
FORMAT_2_KEYS = ("columns", "cell", "group", "phase")
GROUP_KEYS = (
    "name", "look", "at", "ring", "follow", "stagger", "start", "pivot", *GRID_KEYS, "motion"
)  # fmt: skip
PHASE_KEYS = ("hits", "target", "sheds", "guard", "speed", "hint", "motion", "script")
SHARED_KEYS = ("author", "world")  # a level that lacks one of these has the set's

_EXTENSIONS = re.compile(r"\.toml(\.(txt|bak|\d+))*$|\.[^.]*$", re.IGNORECASE)


def parse_content(source: Source) -> Content:
    """Read a set, and keep the text of each level for `rewrite`."""
    values, (head, *sections, foot) = load(source)
    levels = values.get("level", [])
    inline = not isinstance(levels, list) or len(levels) != len(sections)
    top = Table(source, values, Section(0, source.text))
    version = _format(top)
    if not isinstance(levels, list) or not all(isinstance(level, dict) for level in levels):
        raise top.fault("level", _("Each level must begin with the line [[level]]."))
    source.check_count(0, len(levels))
    if inline:  # such levels have no lines of their own, so every comment counts as the file's
        head, foot = Section(0, comments_in(source.text)), Section(0, "")
        sections = [Section(top.locate("level")[0], "")] * len(levels)
    else:
        top.section = head
    shared, pages, size = _shared_values(top), [], NO_SIZE
    for table in map(Table, [source] * len(levels), levels, sections):
        for key in FORMAT_2_KEYS if version == 1 else ():
            if key in table.values:
                line = table.locate(f"level.{key}" if key in ("group", "phase") else key)[0]
                cause = _("“{key}” needs “format = 2” at the top of the file.")
                raise source.fault(line, cause.format(key=key))
        level = _level(table, shared)
        if version > 1:
            with table.blamed():
                size = size.plus(level.size)
                size.require_within(SET_LIMITS)
            _check_motion(table, level)
        pages.append(Page(level, table.section.text))
    name = top.text("name") or plain(_EXTENSIONS.sub("", source.path.name))
    label = top.text("version", FIRST_VERSION)
    return Content(name, tuple(pages), label, head=head.text, foot=foot.text)


def _format(top: Table) -> int:
    version = top.values.get("format")
    if type(version) is int and version > FORMAT:
        raise top.fault("format", _("This file is for a newer Brickout. Update the game."))
    for key in "group", "phase":
        if key in top.values:
            raise top.fault(key, _heading_wanted(key))
    top.allow(SET_KEYS)
    if isinstance(version, str):
        raise top.fault("format", _("“{key}” must be a number, without quotes."))
    if type(version) is not int or version < 1:
        raise top.fault("format", _("A level file must begin with “format = 1” or “format = 2”."))
    return version


def _shared_values(top: Table) -> dict[str, Any]:
    return {"author": top.text("author"), "world": top.choice("world", list(WorldName))}


def _level(whole: Table, shared: dict[str, Any]) -> Level:
    own, *inner_sections = whole.section.split()
    for section in inner_sections:  # a misspelt heading is named by its own line
        Table(whole.source, {section.key: None}, section).allow(LEVEL_KEYS)
    table = Table(whole.source, whole.values, own)
    table.allow(LEVEL_KEYS)
    if "bricks" not in table.values and "group" not in table.values:
        raise table.fault("bricks", _("This level has no “{key}”."))
    world = table.choice("world", list(WorldName)) or shared["world"]
    with table.blamed():
        cell = table.pair("cell", (STANDARD_GRID.cell_width, STANDARD_GRID.cell_height))
        grid = Grid(table.number("columns", fewest_columns(cell[0])), *cell)
        bricks, bonuses = (grid_of(rows, grid) for rows in table.drawings(grid.columns, grid.rows))
        groups: dict[str, Group] = {}
        for inner in _tables(whole, "group"):
            if (group := _group(inner, grid)).name in groups:
                raise inner.fault("name", _("Another group of this level has the same name."))
            groups[group.name] = group
        return Level(
            name=table.text("name"),
            author=table.text("author", shared["author"]),
            bricks=bricks,
            bonuses=Bonuses.from_letters(bonuses),
            par=table.seconds("par"),
            world=WorldName(world) if world else None,
            hint=table.text("hint"),
            bonus_round=table.choice("bonus_round", BONUS_ROUNDS),
            grid=grid,
            groups=tuple(groups.values()),
            boss=_boss(whole, list(groups.values())),
        )


def _tables(level: Table, key: str) -> list[Table]:
    """List a level's groups or its phases."""
    if key not in level.values:
        return []
    tables = level.values[key]
    sections = [each for each in level.section.split() if each.key == key]
    if not isinstance(tables, list) or len(tables) != len(sections):
        raise level.fault(f"level.{key}" if sections else key, _heading_wanted(key))
    with level.blamed():
        NO_SIZE._replace(groups=len(tables) * (key == "group")).require_within(LEVEL_LIMITS)
    return [Table(level.source, *each) for each in zip(tables, sections, strict=True)]


def _heading_wanted(key: str) -> str:
    if key == "group":
        return _("Each group must begin with the line [[level.group]].")
    return _("Each phase must begin with the line [[level.phase]].")


def _boss(level: Table, groups: list[Group]) -> Boss | None:
    boss = None
    for table in _tables(level, "phase")[: MAX_PHASES + 1]:
        table.allow(PHASE_KEYS)
        for key in "hits", "target":
            if key not in table.values:
                raise table.fault(key, _("This phase has no “{key}”."))
        with table.blamed():
            phase = BossPhase(
                table.number("hits"),
                target=table.names("target"),
                sheds=table.names("sheds"),
                guard=table.names("guard"),
                speed=table.number("speed", 100),
                hint=table.text("hint"),
                motion=tuple(line for _number, line in _lines(table)),
                script=tuple(islice(_steps(table, groups), MAX_STEPS + 1)),
            )
            require_groups(phase, groups)
            boss = Boss((*(boss.phases if boss else ()), phase))
    return boss


def _steps(table: Table, groups: list[Group]) -> Iterator[Step]:
    first, names = table.first_row("script"), {group.name for group in groups}
    try:
        for row, step in read_script(table.string("script", "")):
            if step.source and step.source not in names:
                cause = _("The boss needs a group “{name}”.").format(name=step.source)
                raise NotationError(row, cause)
            yield step
    except NotationError as error:
        raise table.source.fault(first + error.row, str(error)) from None


def _group(table: Table, grid: Grid) -> Group:
    table.allow(GROUP_KEYS)
    ring, follow = table.number("ring"), table.number("follow", scale=TICK_RATE)
    for key in ("name", "bricks", "at")[: 3 if ring or follow else 2]:
        if key not in table.values:
            raise table.fault(key, _("This group has no “{key}”."))
    look = table.choice("look", list(Look))
    drawing = _drawing(table, grid, in_a_row=bool(ring or follow))
    with table.blamed():
        return Group(
            table.text("name").strip(),
            *drawing[:3],
            at=table.pair("at", drawing.at),
            motion=tuple(line for _number, line in _lines(table)),
            ring=ring,
            follow=follow,
            stagger=table.pair("stagger", (0, 0), TICK_RATE),
            start=table.number("start", scale=TICK_RATE),
            pivot=table.pair("pivot", (0, 0)) if "pivot" in table.values else None,
            look=look if look is None else Look(look),
        )


def _drawing(table: Table, grid: Grid, in_a_row: bool) -> Drawing:
    """Read a group's cells: on the level's grid or, for a ring or a chain, as one row."""
    columns = LEVEL_LIMITS.moving_bricks if in_a_row else grid.columns
    bricks, bonuses = table.drawings(columns, grid.rows)
    rows = list(zip_longest(bricks, bonuses, fillvalue=""))
    for number, row in enumerate(rows):
        for column, (brick, bonus) in enumerate(zip_longest(*row, fillvalue=EMPTY), 1):
            if brick == EMPTY != bonus:
                cause = _("The bonus in column {column} is in no brick of the group.")
                line = table.first_row("bonuses") + number
                raise table.source.fault(line, cause.format(column=column))
    if not in_a_row:
        return crop(grid_of(bricks, grid), Bonuses.from_letters(grid_of(bonuses, grid)), grid)
    chain = "".join(bricks) or EMPTY
    hidden = "".join(bonus.ljust(len(row), EMPTY)[: len(row)] for row, bonus in rows)
    return Drawing(chain, Bonuses.from_letters(hidden), len(chain), (0, 0))


def _lines(table: Table) -> Iterator[tuple[int, Line]]:
    """Yield each line of a group's or a phase's motion, with its number in the file."""
    first = table.first_row("motion")
    try:
        for count, (row, line) in enumerate(read_motion(table.string("motion", ""))):
            yield first + row, line
            if count == MAX_LINES:  # one too many, which the group refuses
                return
    except NotationError as error:
        raise table.source.fault(first + error.row, str(error)) from None


def _check_motion(table: Table, level: Level) -> None:
    for group, line, cause, phase in faults_of(level):
        inner = _tables(table, "group")[group] if phase is None else _tables(table, "phase")[phase]
        numbers = [number for number, _line in _lines(inner)]
        raise table.source.fault(inner.locate("at")[0] if line is None else numbers[line], cause)


# Writing.


def render(level_set: LevelSet) -> str:
    """Write a set afresh."""
    return rewrite(Content.of(level_set))


def rewrite(content: Content) -> str:
    """Write a set. What was read from TOML keeps its text, but for the values that changed."""
    if not content.is_toml:
        return render(content.level_set)
    head, shared = _write_head(content)
    return "".join([head, *(_write_level(page, shared) for page in content.pages), content.foot])


def _write_head(content: Content) -> tuple[str, dict[str, Any]]:
    """Return the set's own keys as text, and the values that its levels take from them."""
    used = {key: {getattr(page.level, key) for page in content.pages} for key in SHARED_KEYS}
    is_standard = all(page.level.is_standard for page in content.pages)
    needed = 1 if is_standard and WorldName.CLOCKWORK not in used["world"] else FORMAT
    top = read_back(content.head)
    if not top.values:
        shared = {"author": "", "world": None}
        shared |= {key: values.pop() for key, values in used.items() if len(values) == 1}
        version = None if content.version == FIRST_VERSION else content.version
        values = {"format": needed, "name": content.name, "version": version, **shared}
        literals = {key: literal_of(value) if value else None for key, value in values.items()}
        return content.head + assignments(literals), shared
    shared = _shared_values(top)
    changes: Literals = {}
    if top.text("name") != content.name:
        changes["name"] = literal_of(content.name)
    if top.values["format"] < needed:
        changes["format"] = literal_of(needed)
    if shared["world"] and None in used["world"]:  # a level cannot opt out of the set's world
        shared["world"] = changes["world"] = None
    return edit(content.head, changes), shared


def _write_level(page: Page, shared: dict[str, Any]) -> str:
    new = _level_literals(page.level, shared)
    groups = [_group_literals(group) for group in page.level.groups]
    fresh = f"\n[[level]]\n{assignments(new)}" + "".join(map(_fresh_group, groups))
    fresh += "".join(_write_phases([], None, page.level.boss))
    if page.text in ("", fresh):
        return fresh
    if not (found := read_back(page.text)).values:  # comments alone, as in a version 1 draft
        return f"\n{page.text}{fresh[1:]}"
    [found.values] = found.values["level"]
    old = _level(found, shared)
    own = found.section.split()[0]
    changes = _changes(_level_literals(old, shared), new)
    if old.grid != page.level.grid:
        changes |= {key: new[key] for key in ("columns", "cell")}
    if not page.level.groups and "bricks" not in found.values:
        changes["bricks"] = new["bricks"]
    phases = _write_phases(_tables(found, "phase"), old.boss, page.level.boss)
    return "".join([edit(own.text, changes), *_write_groups(found, old, page.level), *phases])


def _write_phases(tables: list[Table], old: Boss | None, boss: Boss | None) -> Iterator[str]:
    """Write each phase into the text that it had, or else into that of one which has changed."""
    unused = list(zip(old.phases if old else (), tables, strict=True))
    phases = boss.phases if boss else ()
    for index, phase in enumerate(phases):
        same = [n for n, (before, _table) in enumerate(unused) if before == phase]
        gone = [n for n, (before, _table) in enumerate(unused) if before not in phases[index:]]
        new = _phase_literals(phase)
        if same or gone:
            before, table = unused.pop((same or gone)[0])
            changes = _changes(_phase_literals(before), new)
            yield edit(table.section.text, _with_remarks(table, changes))
        else:
            yield f"\n[[level.phase]]\n{assignments(new)}"


def _with_remarks(table: Table, changes: Literals) -> Literals:
    """Keep the comments of a motion or a script that is written anew, above its lines."""
    for key in changes.keys() & {"motion", "script"}:
        remarks = re.findall("#.*", table.string(key, "").replace("'''", ""))
        rows = read_back(assignments({key: changes[key]})).string(key, "").splitlines()
        changes[key] = _rows_literal([*map(plain, remarks), *rows])
    return changes


def _write_groups(found: Table, old: Level, level: Level) -> Iterator[str]:
    """Write each group into the text that had its name, or else into that of one which has gone."""
    pairs = zip(old.groups, _tables(found, "group"), strict=True)
    by_name = {group.name: (group, table) for group, table in pairs}
    names = {group.name for group in level.groups}
    gone = (pair for name, pair in by_name.items() if name not in names)
    for group in level.groups:
        new = _group_literals(group)
        if not (pair := by_name.get(group.name) or next(gone, None)):
            yield _fresh_group(new)
            continue
        before, table = pair
        changes = _changes(_group_literals(before), new)
        if old.grid != level.grid or changes.keys() & {*GRID_KEYS, "ring", "follow"}:
            changes |= {key: new[key] for key in ("at", *GRID_KEYS)}  # drawn in place no longer
        yield edit(table.section.text, _with_remarks(table, changes))


def _changes(old: Literals, new: Literals) -> Literals:
    changes = {key: literal for key, literal in new.items() if literal != old[key]}
    if not changes.keys().isdisjoint(GRID_KEYS):  # both are written, or their margins would differ
        changes |= {key: new[key] for key in GRID_KEYS}
    return changes


def _level_literals(level: Level, shared: dict[str, Any]) -> Literals:
    literals: Literals = dict.fromkeys(LEVEL_KEYS)
    for key in LABEL_KEYS:
        if (value := getattr(level, key) or "") != (shared.get(key) or ""):
            literals[key] = literal_of(value)
    if (grid := level.grid) != STANDARD_GRID:
        literals["columns"] = literal_of(grid.columns)
        literals["cell"] = literal_of((grid.cell_width, grid.cell_height))
    used = max(len(level.bricks.rstrip(EMPTY)), level.bonuses.end)
    height = max(divide_up(used, grid.columns), 1)
    for key, cells in zip(
        GRID_KEYS, (level.bricks, level.bonuses.letters(grid.cells)), strict=True
    ):
        if key == "bricks" or cells.strip(EMPTY):
            literals[key] = "\n".join(["'''", *rows_of(cells, grid.columns)[:height], "'''"])
    return literals


def _group_literals(group: Group) -> Literals:
    def rows(cells: str) -> str | None:
        width = group.columns if group.is_drawn else LEVEL_LIMITS.moving_bricks
        return _rows_literal(rows_of(cells, width))

    return {
        "name": literal_of(group.name),
        "look": group.look and literal_of(group.look),
        "at": literal_of(group.at),
        "ring": literal_of(group.ring) if group.ring else None,
        "follow": write_seconds(group.follow) if group.follow else None,
        "stagger": "[{}, {}]".format(*map(write_seconds, group.stagger))
        if any(group.stagger)
        else None,
        "start": write_seconds(group.start) if group.start else None,
        "pivot": group.pivot and literal_of(group.pivot),
        "bricks": rows(group.bricks),
        "bonuses": rows(group.bonuses.letters(len(group.bricks))) if group.bonuses else None,
        "motion": _rows_literal(list(map(write_line, group.motion))),
    }


def _phase_literals(phase: BossPhase) -> Literals:
    def names(groups: tuple[str, ...]) -> str | None:
        value = groups[0] if len(groups) == 1 else groups
        return json.dumps(value, ensure_ascii=False) if groups else None

    return {
        "hits": literal_of(phase.hits),
        "target": names(phase.target),
        "sheds": names(phase.sheds),
        "guard": names(phase.guard),
        "speed": literal_of(phase.speed) if phase.speed != 100 else None,
        "hint": literal_of(phase.hint) if phase.hint else None,
        "motion": _rows_literal(list(map(write_line, phase.motion))),
        "script": _rows_literal(list(map(write_step, phase.script))),
    }


def _rows_literal(rows: list[str]) -> str | None:
    if len(rows) > 1:
        return "\n".join(["'''", *rows, "'''"])
    return json.dumps(rows[0], ensure_ascii=False) if rows else None


def _fresh_group(literals: Literals) -> str:
    return f"\n[[level.group]]\n{assignments(literals)}"
