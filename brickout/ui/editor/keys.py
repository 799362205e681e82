"""The editor's actions. Their labels stand on its buttons and in its list of commands."""

from brickout.i18n import N_
from brickout.ui.input.actions import MENU_LEFT, MENU_RIGHT, Action

LEFT, RIGHT = MENU_LEFT, MENU_RIGHT
UP = Action("cursor_up", N_("Up"), ("UP", "PAD_UP", "STICK_UP"))
DOWN = Action("cursor_down", N_("Down"), ("DOWN", "PAD_DOWN", "STICK_DOWN"))
APPLY = Action("apply", N_("Use the tool"), ("SPACE", "ENTER", "PAD_A"))
RUB_OUT = Action("rub_out", N_("Erase"), ("DELETE", "BACKSPACE", "PAD_X"))
MOUSE_APPLY = Action("mouse_apply", "", ("MOUSE_LEFT",))
MOUSE_RUB_OUT = Action("mouse_rub_out", "", ("MOUSE_RIGHT",))
MOUSE_PICK = Action("mouse_pick", "", ("MOUSE_MIDDLE",))
WHEEL_UP = Action("wheel_up", "", ("WHEEL_UP",))
WHEEL_DOWN = Action("wheel_down", "", ("WHEEL_DOWN",))

PAINT = Action("paint", N_("Paint"), ("1",))
ERASE = Action("erase", N_("Erase"), ("2",))
FILL = Action("fill", N_("Fill"), ("3",))
PICK = Action("pick", N_("Pick"), ("4",))
TOOLS = (PAINT, ERASE, FILL, PICK)
MIRROR = Action("mirror", N_("Mirror"), ("5",))
REFLECT = Action("reflect", N_("Reflect"), ("6",))
PALETTE = Action("palette", N_("Palette"), ("TAB", "PAD_Y"))
PREVIOUS_BRUSH = Action("previous_brush", N_("Previous brush"), ("BRACKETLEFT", "7", "PAD_LB"))
NEXT_BRUSH = Action("next_brush", N_("Next brush"), ("BRACKETRIGHT", "8", "PAD_RB"))
CLEAR = Action("clear", N_("Clear the level"), ("CTRL+0",))
UNDO = Action("undo", N_("Undo"), ("CTRL+Z", "CTRL+LEFT", "PAD_BACK"))
REDO = Action("redo", N_("Redo"), ("CTRL+Y", "CTRL+RIGHT"))

PREVIOUS_LEVEL = Action("previous_level", N_("Previous level"), ("PAGEUP",))
NEXT_LEVEL = Action("next_level", N_("Next level"), ("PAGEDOWN",))
DETAILS = Action("details", N_("Name and par"), ("F2",))
ADD = Action("add", N_("Add a level"), ("CTRL+N", "INSERT"))
DUPLICATE = Action("duplicate", N_("Duplicate"), ("CTRL+D", "CTRL+INSERT"))
DELETE = Action("delete", N_("Delete level"), ("CTRL+DELETE",))
MOVE_UP = Action("move_up", N_("Move up"), ("CTRL+UP",))
MOVE_DOWN = Action("move_down", N_("Move down"), ("CTRL+DOWN",))

TEST = Action("test", N_("Test play"), ("F5",))
BOT = Action("bot", N_("Bot run"), ("F6",))
USE_PAR = Action("use_par", N_("Use the bot’s par"), ("F7",))
SAVE = Action("save", N_("Save"), ("CTRL+S", "F12"))
SAVE_AS = Action("save_as", N_("Save under another name"), ("CTRL+F12",))
COMMANDS = Action("commands", N_("All commands"), ("F1", "PAD_START"))
LEAVE = Action("leave", N_("Back"), ("ESCAPE", "PAD_B"))  # the right button erases here
