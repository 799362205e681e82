"""Measures the sound, for docs/sound.md. Each command draws spectrograms into FOLDER.

python -m tests.ui.sound.record FOLDER                   every piece once through, with no driver
python -m tests.ui.sound.record FOLDER SECONDS WHAT...   through OpenAL's wave writer, in real time

WHAT is a piece, which climbs through its layers, or GAME:STAGE, which the bot plays. Add :loud for
both volumes at 100, or :effects for no music.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
from matplotlib.figure import Figure

from brickout.ui.sound.music import Intensity, Music, Piece
from brickout.ui.sound.synth import RATE
from tests.ui.sound import meter

FRAME = 1 / 60
VOLUMES = {"loud": {"sound_volume": 100, "music_volume": 100}, "effects": {"music_volume": 0}}
OPENAL = """[general]
drivers=wave
frequency=44100
channels=stereo
sample-type=float32
output-limiter=false
[wave]
file={}
"""


def report(folder, name, stereo):
    print(
        f"{name:20} {stereo.shape[1] / RATE:4.0f} s  {meter.loudness(stereo):5.1f} LUFS  "
        f"peak {meter.peak(stereo):5.1f} dB  above 4 kHz {meter.top_end(stereo):4.1%}  "
        f"dropouts {meter.dropouts(stereo)}",
        flush=True,
    )
    mono = stereo.mean(axis=0)
    starts = np.linspace(0, len(mono) - 2048, 1600, dtype=int)
    frames = np.abs(np.fft.rfft(mono[starts[:, None] + np.arange(2048)] * np.hanning(2048))) / 512
    picture = 20 * np.log10(frames[:, np.geomspace(2, 900, 400).astype(int)].T + 1e-9)
    figure = Figure((16, 4), layout="tight")
    axes = figure.subplots()
    extent = 0, len(mono) / RATE, np.log2(43), np.log2(19_380)
    axes.imshow(picture, "magma", aspect="auto", vmin=-90, vmax=-20, origin="lower", extent=extent)
    axes.set_yticks(np.log2([100, 1000, 4000, 16_000]), ["100", "1k", "4k", "16k"])
    axes.set_title(name)
    figure.savefig(folder / f"{name.replace(':', '-')}.png")


def play(what, seconds):
    """Run the real program against the clock, without drawing."""
    from brickout.ui.backend.startup import open_window

    window = open_window(sound=True, offscreen=True)
    from brickout.core.choose import choose_core
    from brickout.storage.folders import Folders
    from brickout.ui.app import App
    from tests.ui.scenes.campaign.staging import watch_bot

    with TemporaryDirectory() as home:
        app = App(Folders.under(Path(home)), choose_core())
        app.open()
        name, stage, volumes = [*what.split(":"), "", ""][:3]
        app.services.settings.change(**VOLUMES.get(volumes, {}))
        if stage:
            watch_bot(SimpleNamespace(app=app), name, seed=1, stage=int(stage))
        start = last = time.monotonic()
        while (now := time.monotonic()) < start + seconds:
            if stage:
                app.update(now - last)
            else:
                layer = Intensity(int((now - start) / seconds * len(Intensity)))
                app.services.audio.update(now - last, Music(Piece(name), layer))
            last = now
            time.sleep(FRAME)
        app.quit()
    window.close()


def record(folder, seconds, whats):
    children = []
    for number, what in enumerate(whats):
        wave, settings = folder / f"{number}.wav", folder / f"{number}.conf"
        settings.write_text(OPENAL.format(wave.resolve()))
        code = f"from tests.ui.sound.record import play; play({what!r}, {seconds})"
        environment = os.environ | {"ALSOFT_CONF": str(settings), "PYGLET_AUDIO": "openal"}
        children.append(
            (what, wave, subprocess.Popen([sys.executable, "-c", code], env=environment))
        )
    assert not any([child.wait() for _what, _wave, child in children])  # noqa: C419
    for what, wave, _child in children:
        data = wave.read_bytes().partition(b"data")[2][4:]
        stereo = np.frombuffer(data, "<f4", len(data) // 8 * 2).reshape(-1, 2).T
        heard = np.flatnonzero(stereo[0])
        report(folder, what, stereo[:, heard[0] : heard[-1]])


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    if sys.argv[2:]:
        record(folder, float(sys.argv[2]), sys.argv[3:])
    else:
        for piece in Piece:
            report(folder, piece, meter.perform(piece, Intensity.LIVELY))
