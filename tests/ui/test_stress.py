"""Random keys, clicks, resizes and losses of focus, sent to the real window."""

import gettext
import random
import time
from statistics import median

import psutil
import pytest

from brickout.i18n import LOCALE_FOLDER
from tests.ui.tour import RealWindow, Visitor, save_a_game_about_to_be_lost, tour

COMMON = ["Up", "Down", "Down", "Left", "Right", "Return", "Return", "Escape", "space"]
RARE = [
    *["Tab", "BackSpace", "Delete", "Insert", "Home", "End", "Prior", "Next", "Shift_L", "period"],
    *(f"F{number}" for number in (1, 2, 3, 4, 5, 6, 7, 9, 12)),
    *"0123456dfijklmpqrst",
    *(f"ctrl+{letter}" for letter in "zynsdv"),
]
WAYS_OUT = ("Leave the game", "Discard the changes", "Cancel", "Back")
LONGEST_STAY = 40  # gestures between two ways out, so that no screen keeps it for long


class Monkey:
    """The seed fixes its choices; where they land depends on the machine's pace."""

    def __init__(self, desktop, seed):
        self.screens = set()
        self._desktop = desktop
        self._random = random.Random(seed)
        self._gestures = 0
        korean = gettext.translation("brickout", LOCALE_FOLDER, ["ko"])  # it may find that setting
        self._ways_out = [*WAYS_OUT, *map(korean.gettext, WAYS_OUT)]

    def gesture(self):
        weights = {
            self._keys: 40, self._click_text: 24, self._hold: 10, self._click_anywhere: 10,
            self._drag: 6, self._resize: 3, self._lose_focus: 2, self._full_screen: 1,
        }  # fmt: skip
        self._gestures += 1
        if self._gestures % LONGEST_STAY:
            self._random.choices([*weights], weights.values())[0]()
        else:
            self._head_for_the_menu()
        self.screens.add(self._desktop.settle()["screen"])

    def _key(self):
        return self._random.choice(COMMON if self._random.random() < 0.6 else RARE)

    def _point(self):
        self._desktop.move_to(self._random.uniform(0, 1280), self._random.uniform(0, 720))

    def _keys(self):
        keys = [self._key() for _ in range(self._random.randint(1, 5))]
        self._desktop.xdotool("key", "--delay", self._random.choice([0, 20]), *keys)

    def _hold(self):
        first, second = self._key(), self._key()
        self._desktop.xdotool(
            "keydown", first, "keydown", second, "sleep", 0.4, "keyup", first, "keyup", second
        )

    def _click_text(self):
        if places := [*self._desktop.state["texts"].values()]:
            self._desktop.click(*self._random.choice(places))

    def _click_anywhere(self):
        self._point()
        self._desktop.xdotool("click", "--repeat", 2, "--delay", 10, self._random.randint(1, 5))

    def _drag(self):
        button = self._random.choice([1, 1, 3])
        self._point()
        self._desktop.xdotool("mousedown", button)
        self._point()
        self._desktop.xdotool("mouseup", button)

    def _resize(self):
        size = self._random.randint(480, 1280), self._random.randint(270, 720)
        self._desktop.xdotool("windowsize", self._desktop.window, *size)

    def _lose_focus(self):
        key = self._key()
        self._desktop.xdotool("keydown", key)
        self._desktop.lose_focus()
        self._desktop.xdotool("keyup", key)
        self._desktop.focus()

    def _full_screen(self):
        self._desktop.key("F11")
        self._desktop.settle()
        self._desktop.focus()

    def _head_for_the_menu(self):
        for _ in range(6):
            state = self._desktop.settle()
            ways = [state["texts"][label] for label in self._ways_out if label in state["texts"]]
            if ways and not state["captured"]:
                self._desktop.click(*ways[0])
            elif state["screen"] != "MainMenu":
                self._desktop.key("Escape")


@pytest.mark.soak
def test_ten_minutes_of_random_input_leave_no_traceback_and_memory_levels_off(desktop, home):
    save_a_game_about_to_be_lost(home)
    desktop.open(BRICKOUT_TEST_STRESS="1")
    monkey, process = Monkey(desktop, seed=2), psutil.Process(desktop.program.pid)
    tour(Visitor(RealWindow(desktop), by_mouse=False))  # a first visit makes pictures to keep
    megabytes = []
    for _minute in range(10):
        end, samples = time.monotonic() + 60, []
        while time.monotonic() < end:
            monkey.gesture()
            samples.append(process.memory_info().rss / 2**20)
        megabytes.append(round(median(samples)))
        print(f"{megabytes[-1]} MB after {len(samples)} more gestures", flush=True)
    print(f"{len(monkey.screens)} screens: {sorted(monkey.screens)}")
    assert (desktop.program.poll(), desktop.errors, [*home.rglob("crash-*")]) == (None, "", [])
    assert len(monkey.screens) >= 14
    assert min(megabytes[-2:]) < 1.1 * max(megabytes[4:7])
