"""Tells one version of the compiled core's sources from another. setup.py runs this file too."""

from hashlib import blake2b
from pathlib import Path


def fingerprint(sources: Path) -> int:
    """A 64-bit hash of the sources in a folder, whatever their line ends."""
    digest = blake2b(digest_size=8)
    for path in sorted(sources.iterdir()):
        if path.suffix in {".pyx", ".pxi", ".pxd", ".h"}:
            digest.update(path.read_text(encoding="utf-8").encode())
    return int.from_bytes(digest.digest(), "little")
