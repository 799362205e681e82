"""Defines a scene, which shows a game's state and answers its events, and decides nothing."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Self, TypeVar

from brickout.games.catalogue import GAMES
from brickout.games.command import IDLE, Button, Command
from brickout.games.protocol import AnyGame, Status
from brickout.i18n import _
from brickout.replay.ghost import Race
from brickout.storage.records import Help
from brickout.storage.settings import SettingsFile
from brickout.ui import theme
from brickout.ui.drawing.canvas import Canvas
from brickout.ui.input.actions import InputAction
from brickout.ui.input.controls import Control
from brickout.ui.input.state import Input
from brickout.ui.rect import Rect
from brickout.ui.scenes.common.guide import GuidePage
from brickout.ui.scenes.common.particles import Particles
from brickout.ui.sound.audio import Audio
from brickout.ui.sound.music import Music
from brickout.ui.sound.sounds import Sound
from brickout.ui.widgets.card import Card, CardMaker

GameT = TypeVar("GameT", bound=AnyGame)

ENDING_DELAY = 0.9  # seconds


@dataclass(frozen=True)
class SceneContext:
    """This is all of the program that a scene may use."""

    settings: SettingsFile
    input: Input  # only to name keys
    audio: Audio | None  # none for a game that plays behind a menu
    watched: bool = False  # nobody is at the keys, so nothing asks for one

    @property
    def hues(self) -> theme.Hues:
        return theme.hues_for(self.settings.values.colour_blind)

    def key(self, action: InputAction, seat: int | None = None) -> str:
        """Name an action's first key, for a prompt. Two players' keys are both named."""
        captions = self.input.captions(action, seat)
        return (
            " / ".join(dict.fromkeys(captions))
            if self.input.seats and action.button
            else captions[0]
        )


class Pointer(NamedTuple):
    """This says how mouse and stick move this game's paddle."""

    units_per_pixel: float  # of `Command.slide` to a pixel of the canvas
    upright: bool = False


class Scene(ABC, Generic[GameT]):
    """A subclass makes its sprites in `__init__` and places them in `mirror`."""

    field: Rect  # where on the canvas play is
    phosphor: theme.Colour | None = None  # of a game that is shown on a text console
    shows_core = False  # the key bar names the core and offers to switch it, even without F3

    def __init__(self, game: GameT, context: SceneContext) -> None:
        self.game = game
        self.context = context
        self.particles = Particles()
        self.cards: deque[CardMaker] = deque()  # play waits until these have been seen
        self.time = 0.0  # seconds, for animation
        self.hues = self.context.hues
        self.covered = False  # by a card or a dialog, so that prompts are best left out
        self.hosted = False  # as a bonus round, whose host shows the only clock
        self.help: Help | None = Help()  # in this level; None where stars are not kept
        self.race: Race | None = None  # whose ghost is to be shown

    @classmethod
    def preload(cls, game: GameT, hues: theme.Hues) -> Iterator[object]:
        """Make and cache, a piece at each step, the art that showing this state will need."""
        return iter(())

    @classmethod
    def showing(cls, game: GameT, context: SceneContext) -> Self:
        """Make a scene that matches the game's present state."""
        scene = cls(game, context)
        scene.mirror()
        return scene

    @abstractmethod
    def mirror(self) -> None:
        """Match the state from scratch: at the start, on rewinding, when the palette changes."""

    @abstractmethod
    def react(self) -> None:
        """Follow the state after a tick, and answer `game.events`."""

    @abstractmethod
    def draw_field(self, canvas: Canvas, phase: float) -> None:
        """Draw everything in `field`, including `self.particles`.

        `phase` runs from 0, for the state before the latest tick, to 1, for the state after it.
        """

    @abstractmethod
    def draw_hud(self, canvas: Canvas) -> None:
        """Draw the rest of the canvas. Until it fades, the key bar lies over `theme.HINT_BAR`."""

    @abstractmethod
    def controls(self) -> list[Control]:
        """List the game's keys; only these reach it. See `control`."""

    @property
    def pointer(self) -> Pointer | None:
        return None

    def lead(self, x: float, y: float, clicked: bool) -> Command:
        """Give the buttons that go towards this place, in a game with no `pointer`."""
        return IDLE

    def offers(self) -> list[InputAction]:
        """List the ways past a level, for the pause menu to offer a player with only a mouse."""
        return []

    @property
    def music(self) -> Music | None:
        return None

    @property
    def tempo(self) -> float:
        """Give the share of real time at which ticks are played. It never changes what they do."""
        return 1

    @classmethod
    def guide(cls, context: SceneContext) -> list[GuidePage]:
        """Make this game's pages of the guide."""
        return []

    def title_card(self) -> Card:
        entry = GAMES[self.game.name]
        return Card(_(entry.title), text=_(entry.blurb), keys=self.labelled_controls())

    def dressed(self, card: Card) -> Card:
        """Suit a card to this scene. A console's are windows of it, in its colour if plain."""
        if not self.phosphor:
            return card
        colour = self.phosphor if card.colour == theme.ACCENT else card.colour
        return replace(card, colour=colour, on_console=True)

    def opening(self) -> list[CardMaker]:
        """List the cards that are shown before the first tick."""
        return [self.title_card]

    def ending(self) -> Card:
        """Make the card that is shown when the game is over, before the result."""
        if self.game.state.status is Status.WON:
            return Card(_("Mission complete"), colour=theme.GOOD, delay=ENDING_DELAY)
        return Card(_("Mission failed"), colour=theme.DANGER, delay=ENDING_DELAY)

    def update(self, seconds: float) -> None:
        """Let a frame of the game's time pass. Effects go on behind a card."""
        self.time += seconds
        self.particles.calm = self.context.settings.values.reduced_motion
        self.particles.update(seconds)

    def draw(self, canvas: Canvas, phase: float) -> None:
        self._follow_palette()
        with canvas.view(*self.particles.offset):
            self.draw_field(canvas, phase)
        self.draw_hud(canvas)

    def draw_fitted(self, canvas: Canvas, phase: float, space: Rect) -> Rect:
        """Draw only the field, as large as fits in the space, and return where it went."""
        self._follow_palette()
        field = self.field
        place = space.fitted(field.width, field.height)
        scale = place.width / field.width
        with canvas.view(place.x - field.x * scale, place.y - field.y * scale, scale, place):
            self.draw_field(canvas, phase)
        return place

    def play(self, sound: Sound, across: float = 0.5, semitones: int = 0) -> None:
        """Play a sound from a place `across` the field, from 0 at its left to 1 at its right."""
        if self.context.audio:
            self.context.audio.play(sound, 2 * across - 1, semitones)

    def labelled_controls(self) -> tuple[Control, ...]:
        return tuple(each for each in self.controls() if each.label)

    def _follow_palette(self) -> None:
        if self.hues != self.context.hues:
            self.hues = self.context.hues
            self.mirror()


AnyScene = Scene[Any]


def control(label: str, *actions: InputAction) -> Control:
    """Make a control whose actions go to the game as buttons."""
    return Control(label, dict.fromkeys(actions))


def towards(across: float, down: float, stride: float) -> Command:
    """Hold the way to a place that far off, until less than a stride is left."""
    ways = {Button.LEFT: -across, Button.RIGHT: across, Button.UP: -down, Button.DOWN: down}
    return Command(Button(sum(way for way, left in ways.items() if left > 0.6 * stride)))
