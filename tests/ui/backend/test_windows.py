"""pyglet's Win32 window and XAudio2 driver, with Windows faked."""

import ctypes
import gc
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, call

import pyglet
import pytest

from brickout.storage.settings import SettingsFile
from brickout.ui.sound import sounds
from brickout.ui.sound.audio import RETRY_DELAY, Audio
from tests.ui.backend import faked

pytestmark = faked.linux_only
TASKBAR = 72  # pixels, on a laptop's 1920 x 1080 at 150%


@pytest.fixture(scope="module")
def win():
    with faked.forgetting_imports():
        names = "pyglet.libs.win32", "pyglet.window.win32", "brickout.ui.backend.windows"
        libs, pyglets, ours = faked.import_for_windows(*names)
        yield SimpleNamespace(
            **vars(libs.constants), user32=libs._user32, pyglets=pyglets, ours=ours
        )


@pytest.fixture
def laptop(win, monkeypatch):
    def work_area(_action, _size, rect, _flags):
        rect._obj.right, rect._obj.bottom = 1920, 1080 - TASKBAR

    monkeypatch.setattr(sys, "getwindowsversion", faked.windows_10, raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    win.user32.reset_mock(side_effect=True)
    win.user32.SystemParametersInfoW.side_effect = work_area
    win.user32.GetSystemMetrics.side_effect = {win.SM_CXSCREEN: 1920, win.SM_CYSCREEN: 1080}.get
    for function in "CreateWindowExW", "LoadImageW", "DefWindowProcW", "GetKeyState":
        getattr(win.user32, function).return_value = function == "CreateWindowExW"
    win.pyglets._gdi32.GetStockObject.return_value = 0
    screen = MagicMock(x=0, y=0, width=1920, height=1080)
    screen.get_dpi.return_value, screen.get_scale.return_value = 144, 1.5
    return faked.window_on(win.ours.WindowsWindow, win.pyglets.Win32Window, screen)


def send(window, message, word=0, long=0):
    """Call the window procedure as Windows does, through its ctypes callback."""
    window._window_class.lpfnWndProc(1, message, word, long)


def move(win, window, x, y, flags=0):
    def fill(_handle, _command, raw, _size, _header):
        raw._obj.header.dwType = win.RIM_TYPEMOUSE
        mouse = raw._obj.data.mouse
        mouse.usFlags, mouse.lLastX, mouse.lLastY = flags, x, y

    win.user32.GetRawInputData.side_effect = fill
    send(window, win.WM_INPUT)


def test_at_150_percent_the_window_fits_above_the_taskbar_and_is_centred(win, laptop):
    width, height = laptop.get_framebuffer_size()
    moves = (each.args for each in win.user32.SetWindowPos.call_args_list if each.args[2])
    _handle, _order, left, top, *_rest = next(moves)
    assert 46 <= top < top + height <= 1080 - TASKBAR  # the title bar is 46 pixels high
    assert height > 900
    assert left == pytest.approx((1920 - width) / 2, abs=1)


def test_full_screen_and_back_restores_the_placement_that_the_player_chose(win, laptop):
    def maximised(_handle, placement):
        placement[2] = win.SW_MAXIMIZE

    win.user32.GetWindowPlacement.side_effect = maximised
    assert laptop.switch_full_screen(True)
    assert laptop.get_framebuffer_size() == (1920, 1080)
    assert laptop.switch_full_screen(False)
    assert win.user32.SetWindowPlacement.call_args.args[1][:3] == [44, 0, win.SW_MAXIMIZE]


def test_a_window_waits_for_the_display(laptop):
    assert laptop.context.set_vsync.call_args == call(True)


def test_the_paddles_speed_is_the_same_with_a_button_held(win, laptop):
    faked.capture(laptop)
    move(win, laptop, 30, 3)
    laptop._exclusive_mouse_buttons = pyglet.window.mouse.LEFT
    move(win, laptop, 30, 3)
    assert laptop.listener.slide.call_args_list == [call(20, -2)] * 2


def test_an_absolute_pointer_slides_as_far_as_it_moved_on_the_screen(win, laptop):
    faked.capture(laptop)
    for x in 32_768, 32_768 + 1024:
        move(win, laptop, x, 20_000, flags=1)
    [slid] = laptop.listener.slide.call_args_list
    assert slid.args == pytest.approx((20, 0), abs=0.01)


def test_a_character_in_two_halves_arrives_whole(win, laptop):
    for unit in memoryview("ö𠮷".encode("utf-16-le")).cast("H"):
        send(laptop, win.WM_CHAR, unit)
    assert laptop.listener.type.call_args_list == [call("ö"), call("𠮷")]


def test_logging_off_stores_everything_unless_it_is_called_off(win, laptop):
    send(laptop, win.WM_ENDSESSION, False)
    laptop.listener.quit.assert_not_called()
    send(laptop, win.WM_ENDSESSION, True)
    laptop.listener.quit.assert_called_once()


def test_closing_the_console_stores_everything(win, laptop, monkeypatch):
    monkeypatch.setattr(win.ours.time, "sleep", laptop.on_update)  # a frame passes meanwhile
    handler, _add = win.ours._kernel32.SetConsoleCtrlHandler.call_args.args
    assert not handler(0)  # Ctrl-C is Python's
    assert handler(2)
    laptop.listener.quit.assert_called_once()


def test_an_error_in_a_handler_ends_the_run_and_is_raised(win, laptop, event_loop):
    laptop.listener.ask_to_quit.side_effect = ZeroDivisionError
    laptop.listener.update.side_effect = lambda _seconds: send(laptop, win.WM_CLOSE)
    with pytest.raises(ZeroDivisionError):
        laptop.run()


def test_a_headset_that_goes_and_comes_back_brings_the_sound_back(win, monkeypatch, tmp_path):
    [adaptation] = faked.import_for_windows("pyglet.media.drivers.xaudio2.adaptation")
    engine = adaptation.interface.XAudio2Driver
    voices = []

    def new_voice(self, _format):
        assert self._xaudio2, "there is no device"
        voices.append(MagicMock(buffers_queued=0, samples_played=0, is_emitter=False))
        return voices[-1]

    now = 0
    clock = pyglet.clock.Clock(lambda: now)
    monkeypatch.setattr(pyglet.clock, "_default", clock)
    monkeypatch.setattr(adaptation.interface, "get_audio_device_manager", MagicMock)
    monkeypatch.setattr(adaptation, "PlayerWorkerThread", MagicMock)
    monkeypatch.setattr(engine, "_create_xa2", lambda self: setattr(self, "_xaudio2", MagicMock()))
    monkeypatch.setattr(engine, "_create_new_voice", new_voice)
    driver = adaptation.XAudio2Driver()
    monkeypatch.setattr(pyglet.media.player, "get_audio_driver", lambda: driver)
    win.ours.outlive_sound_devices(driver._xa2_driver)
    audio = Audio(SettingsFile(tmp_path / "settings.toml", {}), True)

    def plays():
        voices.clear()
        audio.play(sounds.BRICK)
        return any(voice.play.called for voice in voices)

    def wait(seconds):
        nonlocal now
        for _ in range(round(seconds * 4)):
            now += 0.25
            clock.tick()
            audio.update(0.25, None)

    assert plays()
    driver._xa2_driver.on_default_changed(None, adaptation.interface.DeviceFlow.OUTPUT)
    now += 1
    clock.tick()  # the driver notes the effect, which then ends and is dropped
    wait(1)
    gc.collect()
    assert not plays()
    driver._xa2_driver.on_default_changed("headset", adaptation.interface.DeviceFlow.OUTPUT)
    wait(RETRY_DELAY + 1)
    assert plays()
