"""The editor's actions. Their labels stand on its buttons and in its list of commands."""

from brickout.i18n import N_
from brickout.ui.input.actions import MENU_LEFT, MENU_RIGHT, InputAction

LEFT, RIGHT = MENU_LEFT, MENU_RIGHT
UP = InputAction("cursor_up", N_("Up"), ("UP", "PAD_UP", "STICK_UP"))
DOWN = InputAction("cursor_down", N_("Down"), ("DOWN", "PAD_DOWN", "STICK_DOWN"))
APPLY = InputAction("apply", N_("Use the tool"), ("SPACE", "ENTER", "PAD_A"))
RUB_OUT = InputAction("rub_out", N_("Erase"), ("DELETE", "BACKSPACE", "PAD_X"))
MOUSE_APPLY = InputAction("mouse_apply", "", ("MOUSE_LEFT",))
MOUSE_RUB_OUT = InputAction("mouse_rub_out", "", ("MOUSE_RIGHT",))
MOUSE_PICK = InputAction("mouse_pick", "", ("MOUSE_MIDDLE",))
WHEEL_UP = InputAction("wheel_up", "", ("WHEEL_UP",))
WHEEL_DOWN = InputAction("wheel_down", "", ("WHEEL_DOWN",))

PAINT = InputAction("paint", N_("Paint"), ("1",))
ERASE = InputAction("erase", N_("Erase"), ("2",))
FILL = InputAction("fill", N_("Fill"), ("3",))
PICK = InputAction("pick", N_("Pick"), ("4",))
TOOLS = (PAINT, ERASE, FILL, PICK)
MIRROR = InputAction("mirror", N_("Mirror"), ("5",))
REFLECT = InputAction("reflect", N_("Reflect"), ("6",))
PALETTE = InputAction("palette", N_("Palette"), ("TAB", "PAD_Y"))
PREVIOUS_BRUSH = InputAction("previous_brush", N_("Previous brush"), ("BRACKETLEFT", "7", "PAD_LB"))
NEXT_BRUSH = InputAction("next_brush", N_("Next brush"), ("BRACKETRIGHT", "8", "PAD_RB"))
CLEAR = InputAction("clear", N_("Clear the level"), ("CTRL+0",))
UNDO = InputAction("undo", N_("Undo"), ("CTRL+Z", "CTRL+LEFT", "PAD_BACK"))
REDO = InputAction("redo", N_("Redo"), ("CTRL+Y", "CTRL+RIGHT"))

PREVIOUS_LEVEL = InputAction("previous_level", N_("Previous level"), ("PAGEUP",))
NEXT_LEVEL = InputAction("next_level", N_("Next level"), ("PAGEDOWN",))
DETAILS = InputAction("details", N_("Name and par"), ("F2",))
ADD = InputAction("add", N_("Add a level"), ("CTRL+N", "INSERT"))
DUPLICATE = InputAction("duplicate", N_("Duplicate"), ("CTRL+D", "CTRL+INSERT"))
DELETE = InputAction("delete", N_("Delete level"), ("CTRL+DELETE",))
MOVE_UP = InputAction("move_up", N_("Move up"), ("CTRL+UP",))
MOVE_DOWN = InputAction("move_down", N_("Move down"), ("CTRL+DOWN",))
GRID = InputAction("grid", N_("Grid size"), ("CTRL+F2",))
ENLARGE = InputAction("enlarge", N_("Enlarge"), ("CTRL+F8",))

LEVELS = InputAction("levels", N_("Levels"), ("F8",))
GROUPS = InputAction("groups", N_("Groups"), ("F9",))
PREVIOUS_GROUP = InputAction("previous_group", N_("Previous group"), ("HOME",))
NEXT_GROUP = InputAction("next_group", N_("Next group"), ("END",))
ADD_GROUP = InputAction("add_group", N_("Add a group"), ("9", "CTRL+G"))
DUPLICATE_GROUP = InputAction("duplicate_group", N_("Duplicate group"), ("CTRL+9",))
DELETE_GROUP = InputAction("delete_group", N_("Delete group"), ("CTRL+END",))
SHAPE = InputAction("shape", N_("Shape and place"), ("F3",))
MOTION = InputAction("motion", N_("Motion"), ("F4",))
WATCH = InputAction("watch", N_("Watch it move"), ("0",))

TEST = InputAction("test", N_("Test play"), ("F5",))
BOT = InputAction("bot", N_("Bot run"), ("F6",))
USE_PAR = InputAction("use_par", N_("Use the bot’s par"), ("F7",))
SAVE = InputAction("save", N_("Save"), ("CTRL+S", "F12"))
SAVE_AS = InputAction("save_as", N_("Save under another name"), ("CTRL+F12",))
COMMANDS = InputAction("commands", N_("All commands"), ("F1", "PAD_START"))
LEAVE = InputAction("leave", N_("Back"), ("ESCAPE", "PAD_B"))  # the right button erases here
