"""`brickout scores`: list the scores, saves and stars, with no window."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from brickout.cli.common import JsonOption, clock, tell
from brickout.games.catalogue import GAMES
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from brickout.storage.records import DAILY, Party, Progress, Record, bundled_number
from brickout.text import plain

Row = dict[str, Any]


def scores(as_json: JsonOption = False) -> None:
    """List the scores, saved games and stars."""
    profile = Profile(Folders.of_user())
    profile.wait()
    if profile.fault and not profile.loaded:
        raise profile.fault
    for news in profile.news():
        tell(news)
    order = {name: place for place, name in enumerate(GAMES)}
    tables = sorted(
        (each for each in profile.all_scores().items() if each[0].game in GAMES),
        key=lambda each: (order[each[0].game], -each[0].rules_version, each[0]),
    )
    stars = [_stars(key, best) for key, best in profile.progress().items() if best.stars]
    report = {
        "scores": [
            _game(record) | {"place": place, "name": record.name}
            for _table, records in tables
            for place, record in enumerate(records, 1)
        ],
        "saves": [_game(record) for record in profile.saves()],
        "stars": sorted(stars, key=lambda row: (row["level"] is None, row["level"])),
    }
    if as_json:
        print(json.dumps(report))
    else:
        _print_scores(report["scores"])
        _print_saves(report["saves"])
        _print_stars(report["stars"])


def _game(record: Record) -> Row:
    entry = GAMES[record.game]
    return {
        "game": record.game,
        "difficulty": record.difficulty.value if entry.difficulties else "",
        "players": 1 if record.party is Party.ALONE else 2,
        "bot_partner": record.party is Party.WITH_BOT,
        "score": record.score,
        "stage": record.stage,
        "seconds": record.seconds,
        "daily": record.content == DAILY,
        "own_levels": record.content not in ("", DAILY),
        "title": record.title,
        "rules_version": record.rules_version,
        "older_rules": record.rules_version < entry.rules.rules_version,
        "rewound": record.rewound,
        "slowed": record.slowed,
        "date": f"{datetime.fromtimestamp(record.played_at):%Y-%m-%d}",
    }


def _stars(key: str, best: Progress) -> Row:
    return {
        "level": bundled_number(key),
        "stars": best.stars,
        "unaided": best.unaided,
        "seconds": best.seconds,
    } | best.help._asdict()


# Names are printed as plain text, never as markup, and last in their lines since widths vary.


def _print_scores(rows: Sequence[Row]) -> None:
    print("Scores" if rows else "No scores yet.")
    for row in rows:
        if row["place"] == 1:
            print(f"  {_heading(row)}")
        name = plain(row["name"]) or "Player"
        print(f"  {row['place']:>4}  {row['score']:>11,}  {row['date']}  {name}{_marks(row)}")


def _print_saves(rows: Sequence[Row]) -> None:
    print("\nSaved games" if rows else "\nNo saved games.")
    for row in rows:
        standing = f"stage {row['stage']}, score {row['score']:,}, {clock(row['seconds'])} played"
        print(f"  {_heading(row)}: {standing}{_marks(row)}")


def _print_stars(rows: Sequence[Row]) -> None:
    print(f"\nStars: {sum(row['stars'] for row in rows)}" if rows else "\nNo stars yet.")
    for row in rows:
        if row["level"]:
            stars = "*" * row["unaided"] + "+" * (row["stars"] - row["unaided"])
            print(f"  level {row['level']:>2}  {stars:<3}  {clock(row['seconds'])}{_marks(row)}")
    if others := [row["stars"] for row in rows if not row["level"]]:
        print(f"  other levels: {sum(others)}")


def _heading(row: Row) -> str:
    own = (plain(row["title"]) or "own picture or levels") if row["own_levels"] else ""
    older = f"older rules (version {row['rules_version']})" if row["older_rules"] else ""
    party = "with the bot" if row["bot_partner"] else "two players" if row["players"] > 1 else ""
    parts = GAMES[row["game"]].title, "daily run" * row["daily"], own, party, row["difficulty"]
    return ", ".join(filter(None, (*parts, older)))


def _marks(row: Row) -> str:
    marks = [mark for mark in ("easy", "rewound", "slowed", "partner") if row.get(mark)]
    return f"  ({', '.join(marks)})" if marks else ""
