"""What screens share. None of it knows which screens there are."""

from typing import Any

from brickout import i18n
from brickout.core.choose import CoreChoice, CoreUnavailableError, choose_core
from brickout.errors import BrickoutError
from brickout.i18n import _
from brickout.storage.folders import Folders
from brickout.storage.profile import Profile
from brickout.storage.settings import SettingsFile
from brickout.ui import theme
from brickout.ui.input import keys
from brickout.ui.input.state import Input
from brickout.ui.scenes.base import SceneContext
from brickout.ui.sound.audio import Audio
from brickout.ui.widgets.graph import TimingGraph
from brickout.ui.widgets.notices import Notices


class Services:
    """These are the settings, input, sound, profile and core of one run of the program."""

    def __init__(self, folders: Folders, core: CoreChoice, sound: bool = True) -> None:
        self.folders = folders
        self.core = core.core
        self.settings = SettingsFile(folders.settings, keys.BINDABLE)
        i18n.set_language(self.settings.values.language)
        self.profile = Profile(folders)
        self.input = Input(self.settings)
        self.audio = Audio(self.settings, sound)
        self.graph = TimingGraph()
        self.notices = Notices()
        self.time = 0.0  # seconds, for animation
        self.game_saved = False  # by the play screen that closed last
        if core.fell_back:
            self.notices.warn(_(core.reason))
        if self.settings.fault:
            self._warn_of_settings(self.settings.fault)

    @property
    def hues(self) -> theme.Hues:
        return theme.hues_for(self.settings.values.colour_blind)

    def scene_context(self, silent: bool = False, watched: bool = False) -> SceneContext:
        return SceneContext(self.settings, self.input, None if silent else self.audio, watched)

    def change_settings(self, **changes: Any) -> None:
        try:
            self.settings.change(**changes)
        except BrickoutError as error:
            self._warn_of_settings(str(error))
        i18n.set_language(self.settings.values.language)

    def toggle_mute(self) -> None:
        if self.audio.enabled:
            self.change_settings(mute=not self.settings.values.mute)
        else:
            self.notices.notify(_("Sound is off until the game is started again."))

    def toggle_full_screen(self) -> None:
        self.change_settings(full_screen=not self.settings.values.full_screen)

    def switch_core(self) -> None:
        try:
            self.core = choose_core("pure" if self.core.NAME == "compiled" else "compiled").core
        except CoreUnavailableError as error:
            self.notices.notify(_(str(error)), theme.GOLD)

    def update(self, seconds: float) -> None:
        """Let one frame's time pass."""
        self.graph.frames.append(seconds)
        seconds = min(seconds, 0.25)  # after a stall, a notice can still be read
        self.time += seconds
        self.notices.update(seconds)
        for news in self.profile.news():
            self.notices.warn(news)

    def close(self) -> None:
        self.game_saved &= self.profile.close()
        self.audio.close()

    def _warn_of_settings(self, fault: str) -> None:
        advice = _("The file is left as it is. Settings last only until you quit.")
        self.notices.warn(f"{fault}\n{advice}")
