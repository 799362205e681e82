"""The questions that stand between a set and the loss of it: on saving, leaving and recovering."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from brickout.files import backup_notice
from brickout.i18n import _, ngettext
from brickout.levels.formats import CannotHoldError
from brickout.levels.source import plain
from brickout.storage.drafts import Draft, remove_draft
from brickout.storage.set_file import SetFile, WouldReplaceError
from brickout.ui import theme
from brickout.ui.app import App
from brickout.ui.parts import listing
from brickout.ui.screen import Handler
from brickout.ui.screens.dialog import Answers, Question
from brickout.ui.screens.text_entry import TextEntry


def save(app: App, work: SetFile, then: Handler) -> None:
    """Save the set, asking for a name if it has no file, and call `then` once it is on disk."""
    if work.path:
        _write(app, work, work.path, None, then)
    else:
        save_as(app, work, then)


def save_as(app: App, work: SetFile, then: Handler, name: str = "") -> None:
    def named(chosen: str) -> None:
        _write(app, work, work.path_of_copy(chosen, app.folders.levels), chosen, then)

    offered = name or work.document.content.name or _("My levels")
    app.push(TextEntry(app, _("Save among your own sets as"), offered, named, required=True))


def question_on_leaving(app: App, work: SetFile, then: Handler) -> Question:
    def discard() -> None:
        work.saved = work.document.content
        then()

    answers: Answers = {
        _("Save"): partial(save, app, work, then),
        _("Discard the changes"): discard,
        _("Keep editing"): None,
    }
    text = _("“{name}” has changes that are not saved.").format(name=_name_of(work))
    return Question(app, _("Save your work?"), text, answers)


def offer_drafts(app: App, drafts: list[Draft], recover: Callable[[Draft], None]) -> None:
    """Offer the drafts one at a time, until one is recovered."""
    if not drafts:
        return
    draft, following = drafts[0], partial(offer_drafts, app, drafts[1:], recover)

    def discard() -> None:
        remove_draft(draft.path)
        following()

    answers: Answers = {
        _("Recover it"): partial(recover, draft),
        _("Not now"): following,
        _("Delete the draft"): discard,
    }
    count = draft.work.document.count
    text = ngettext(
        "A draft of “{name}”, with {count} level, is left from {time}.",
        "A draft of “{name}”, with {count} levels, is left from {time}.",
        count,
    ).format(
        name=_name_of(draft.work),
        count=count,
        time=listing.date(draft.written),
    )
    app.push(Question(app, _("Unsaved work found"), text, answers))


def _name_of(work: SetFile) -> str:
    return plain(work.document.content.name) or _("New set")


def _write(
    app: App, work: SetFile, path: Path, name: str | None, then: Handler, overwrite: bool = False
) -> None:
    elsewhere = partial(save_as, app, work, then, name or "")
    answers: Answers
    try:
        backup = work.save(path, name, overwrite=overwrite)
    except WouldReplaceError as error:
        answers = {
            _("Choose another name"): elsewhere,
            _("Replace the file"): partial(_write, app, work, path, name, then, overwrite=True),
            _("Keep editing"): None,
        }
        app.push(Question(app, _("Replace the file?"), plain(str(error)), answers))
    except CannotHoldError as error:
        answers = {} if work.needs_its_format else {_("Save a copy that holds it all"): elsewhere}
        answers[_("Keep editing")] = None
        app.push(Question(app, _("Not saved"), str(error), answers))
    else:
        app.notify(_("Saved as {file}").format(file=plain(str(path))), theme.GOOD)
        if backup:
            app.notify(plain(backup_notice(Path(path.name), Path(backup.name))), theme.GOLD)
        then()
