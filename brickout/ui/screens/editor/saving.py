"""The questions that stand between a set and the loss of it: on saving, leaving and recovering."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from brickout.files import backup_notice
from brickout.i18n import _, ngettext
from brickout.levels.formats import CannotHoldError
from brickout.storage.drafts import Draft, remove_draft
from brickout.storage.set_file import SetFile, WouldReplaceError
from brickout.text import plain
from brickout.ui import theme
from brickout.ui.input.controls import Handler
from brickout.ui.screens.dialog import Answers, Question
from brickout.ui.screens.navigation import Navigator
from brickout.ui.screens.text_entry import TextEntry
from brickout.ui.screens.waiting import wait_for
from brickout.ui.services import Services
from brickout.ui.widgets import listing

MOST_SAVED_AT_ONCE = 20  # levels; writing more would hold up the window


def save(nav: Navigator, services: Services, work: SetFile, then: Handler) -> None:
    """Save the set, asking for a name if it has no file, and call `then` once it is on disk."""
    if work.path:
        _write(nav, services, work, work.path, None, then)
    else:
        save_as(nav, services, work, then)


def save_as(
    nav: Navigator, services: Services, work: SetFile, then: Handler, name: str = ""
) -> None:
    def named(chosen: str) -> None:
        _write(
            nav, services, work, work.path_of_copy(chosen, services.folders.levels), chosen, then
        )

    offered = name or work.document.content.name or _("My levels")
    nav.push(
        TextEntry(nav, services, _("Save among your own sets as"), offered, named, required=True)
    )


def question_on_leaving(
    nav: Navigator, services: Services, work: SetFile, then: Handler
) -> Question:
    def discard() -> None:
        work.saved = work.document.content
        then()

    answers: Answers = {
        _("Save"): partial(save, nav, services, work, then),
        _("Discard the changes"): discard,
        _("Keep editing"): None,
    }
    text = _("“{name}” has changes that are not saved.").format(name=_name_of(work))
    return Question(nav, services, _("Save your work?"), text, answers)


def offer_drafts(
    nav: Navigator, services: Services, drafts: list[Draft], recover: Callable[[Draft], None]
) -> None:
    """Offer the drafts one at a time, until one is recovered."""
    if not drafts:
        return
    draft, following = drafts[0], partial(offer_drafts, nav, services, drafts[1:], recover)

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
    nav.push(Question(nav, services, _("Unsaved work found"), text, answers))


def _name_of(work: SetFile) -> str:
    return plain(work.document.content.name) or _("New set")


def _write(
    nav: Navigator,
    services: Services,
    work: SetFile,
    path: Path,
    name: str | None,
    then: Handler,
    overwrite: bool = False,
) -> None:
    title = _("Saving…") if work.document.count > MOST_SAVED_AT_ONCE else None
    write = partial(work.save, path, name, overwrite=overwrite)
    wait_for(nav, services, title, write, partial(_report, nav, services, work, path, name, then))


def _report(
    nav: Navigator,
    services: Services,
    work: SetFile,
    path: Path,
    name: str | None,
    then: Handler,
    written: Callable[[], Path | None],
) -> None:
    elsewhere = partial(save_as, nav, services, work, then, name or "")
    answers: Answers
    try:
        backup = written()
    except WouldReplaceError as error:
        answers = {
            _("Choose another name"): elsewhere,
            _("Replace the file"): partial(
                _write, nav, services, work, path, name, then, overwrite=True
            ),
            _("Keep editing"): None,
        }
        nav.push(Question(nav, services, _("Replace the file?"), plain(str(error)), answers))
    except CannotHoldError as error:
        answers = {} if work.needs_its_format else {_("Save a copy that holds it all"): elsewhere}
        answers[_("Keep editing")] = None
        nav.push(Question(nav, services, _("Not saved"), str(error), answers))
    else:
        services.notices.notify(_("Saved as {file}").format(file=plain(str(path))), theme.GOOD)
        if backup:
            services.notices.notify(
                plain(backup_notice(Path(path.name), Path(backup.name))), theme.GOLD
            )
        then()
