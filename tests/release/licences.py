"""Gathers the licence of every package that has a file in the stand-alone game."""

import json
import re
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

LICENCE_FILE = re.compile(r"(?i)(^|/)(licen[cs]es/|(licen[cs]e|copying|notice)[^/]*$)")
PUBLIC_DOMAIN = "blessing", "Unlicense"  # SQLite's terms, for which conda-forge packs no text


class Package(NamedTuple):
    """An installed package, of conda's or of pip's."""

    name: str
    version: str
    terms: str  # as its metadata names them; may be empty
    files: set[str]  # relative to the environment, in lower case
    texts: dict[Path, Path]  # the licence files, by the path that each gets in the game


def conda_packages(prefix):
    for path in prefix.glob("conda-meta/*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        folder = Path(record["extracted_package_dir"], "info/licenses")
        texts = {text.relative_to(folder): text for text in folder.rglob("*") if text.is_file()}
        files = {name.lower() for name in record["files"]}
        yield Package(record["name"], record["version"], record.get("license", ""), files, texts)


def pip_packages(prefix):
    site = next(prefix.glob("[Ll]ib/**/site-packages"))
    for each in distributions(path=[str(site)]):
        files = {(site / file).relative_to(prefix).as_posix().lower() for file in each.files}
        texts = {
            Path(*file.parts[1:]): site / file
            for file in each.files
            if LICENCE_FILE.search(file.as_posix()) and file.suffix not in (".py", ".pyc")
        }
        terms = each.metadata.get("License-Expression", "")
        yield Package(each.name, each.version, terms, files, texts)


def gather_licences(prefix, bundled, folder):
    """Fill a folder with the licences of these files of an environment, or stop if one has none."""
    unclaimed, index = {name.lower() for name in bundled}, []
    for package in (*pip_packages(prefix), *conda_packages(prefix)):
        if unclaimed & package.files:
            unclaimed -= package.files
            if not package.texts and package.terms not in PUBLIC_DOMAIN:
                sys.exit(f"{package.name} would be bundled without the text of its licence.")
            for name, text in package.texts.items():
                copy = folder / package.name / Path(*(p for p in name.parts if p != "licenses"))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(text, copy)
            index.append(f"{package.name} {package.version}  {package.terms}".strip())
    if unclaimed:
        sys.exit(f"These would be bundled, and belong to no package: {sorted(unclaimed)}")
    heading = "This game bundles these packages. The licence of each is in the folder of its name."
    text = "\n".join([heading, "", *sorted(index, key=str.lower), ""])
    (folder / "README.txt").write_text(text, encoding="utf-8")
