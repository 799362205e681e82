"""Runs a game backwards while a key is held, and restarts it gently."""

from brickout.i18n import _
from brickout.storage.session import REWIND_SECONDS, Session
from brickout.ui import theme
from brickout.ui.drawing.canvas import Align, Canvas
from brickout.ui.realtime.pace import LONGEST_FRAME
from brickout.ui.rect import Rect
from brickout.ui.scenes.base import AnyScene
from brickout.ui.sound.sounds import Sound, Tone, Wave
from brickout.ui.widgets import hud

SPEED = 1.5  # times real time
RECOVERY_SECONDS = 0.7  # in which play comes back to full speed
PICK_UP_SECONDS = 2.0  # the same for a game that was hidden behind the pause card
WHIRR: Sound = (Tone(Wave.TRIANGLE, 880, 0.3, 0.2, 0.35),)


class Rewinder:
    """The rewinder runs a session backwards while its key is held, and draws the meter."""

    def __init__(self, session: Session, scene: AnyScene) -> None:
        self.running = False
        self._session = session
        self._scene = scene
        self._owed = 0.0  # ticks
        self._recovered = 1.0
        self._recovery = RECOVERY_SECONDS

    @property
    def play_rate(self) -> float:
        """Give the share of its speed at which play runs, so that the hand finds the paddle."""
        return 0.2 + 0.8 * self._recovered

    def ease_in(self, seconds: float) -> None:
        """Start play slowly, and bring it to full speed over this many seconds."""
        self._recovered, self._recovery = 0, seconds

    def update(self, seconds: float, held: bool) -> None:
        session, scene = self._session, self._scene
        seconds = min(seconds, LONGEST_FRAME)
        if not held or not (self.running or session.rewindable):
            self.running = False
            self._recovered = min(self._recovered + seconds / self._recovery, 1)
            return
        if not self.running:
            self.running, self._owed = True, 1
            self.ease_in(RECOVERY_SECONDS)
            scene.cards.clear()
            scene.particles.clear()
            scene.play(WHIRR)
        ticks, self._owed = divmod(self._owed + seconds * SPEED * session.game.tick_rate, 1)
        if ticks and session.rewindable:
            session.rewind(int(ticks))
            scene.mirror()

    def draw(self, canvas: Canvas) -> None:
        if not self.running:
            return
        field, left = self._scene.field, self._session.rewindable / self._session.game.tick_rate
        for y in field.y, field.bottom - 3:
            canvas.fill(Rect(field.x, y, field.width, 3), theme.GOLD)
        badge = Rect.around(field.centre_x, field.y + 44, 260, 56)
        canvas.box(badge, theme.PANEL.faded(0.92), theme.RADIUS)
        inside, y = badge.inset(theme.GAP, 0), badge.y + 21
        canvas.text("◀◀", inside.x, y, theme.CAPTION, theme.GOLD)
        canvas.text(_("Rewind"), badge.centre_x, y, theme.STRONG, theme.TEXT, Align.CENTRE)
        canvas.text(f"{left:.1f}", inside.right, y, theme.SMALL, theme.MUTED, Align.RIGHT)
        meter = Rect(inside.x, badge.bottom - 15, inside.width, 5)
        hud.draw_meter(canvas, meter, left / REWIND_SECONDS, theme.GOLD)
