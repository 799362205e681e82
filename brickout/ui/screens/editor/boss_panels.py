"""The panels in which a boss is made: its phases, and each phase's groups and script."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from brickout.i18n import N_, _, ngettext
from brickout.levels.boss import (
    FASTEST,
    MAX_AT_ONCE,
    MAX_HITS,
    MAX_PHASES,
    MAX_STEP_SECONDS,
    MAX_STEPS,
    SLOWEST,
    Act,
    BossPhase,
    Step,
)
from brickout.levels.document import PAUSE, brought_forward, spliced
from brickout.levels.motion import TICK_RATE
from brickout.ui.scenes.breakout.boss import HARMS
from brickout.ui.screens.editor.boss_preview import ACTS
from brickout.ui.screens.editor.motion_panels import MotionPanel
from brickout.ui.screens.editor.panel import EditorContext, Panel, Scale, in_seconds
from brickout.ui.screens.editor.view import summary_of
from brickout.ui.widgets.menu import Item, cycling

STEP_TIME = Scale(1, MAX_STEP_SECONDS * TICK_RATE, TICK_RATE // 4, TICK_RATE)
ROLES = {  # by the field of a phase that names the groups
    "target": (N_("Targets"), N_("The weak spots: one group at least. Their bricks become solid.")),
    "sheds": (N_("Breaks off"), N_("These groups fall apart, brick by brick, as the hits land.")),
    "guard": (N_("Guards"), N_("These groups slide sideways after the ball, to block it.")),
}


class BossPanel(Panel):
    """This panel lists the boss's phases. The field shows the one under the cursor."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self.tools.choose_group(None)

    @property
    def title(self) -> str:
        return _("Boss")

    def items(self) -> Sequence[Item]:
        phases = self.document.phases
        items = [
            Item(
                _("Phase {number}").format(number=index + 1),
                partial(self._edit, index),
                ngettext("{count} hit", "{count} hits", phase.hits).format(count=phase.hits),
                note=_("A phase lasts until its targets have taken its hits."),
            )
            for index, phase in enumerate(phases)
        ]
        if not phases:
            note = _("All the level’s groups become one boss. If none is solid, it gets an eye.")
            items.append(Item("+   " + _("Make a boss"), self._add, note=note))
        elif len(phases) < MAX_PHASES:
            note = _("It begins as a copy of the last.")
            items.append(Item("+   " + _("Add a phase"), self._add, note=note))
        return items

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.document.chosen_phase = self.menu.index

    def close(self) -> None:
        super().close()
        self.document.chosen_phase = None

    def _edit(self, index: int) -> None:
        self.document.chosen_phase = index
        self.opener(PhasePanel)()

    def _add(self) -> None:
        self.document.add_phase()
        self.opener(PhasePanel)()


class ChosenPhasePanel(Panel):
    """A panel of this kind is about the chosen phase."""

    @property
    def has_subject(self) -> bool:
        return self.document.phase is not None

    @property
    def phase(self) -> BossPhase:
        if not (phase := self.document.phase):
            raise LookupError("no phase is chosen")
        return phase

    def change(self, **fields: Any) -> None:
        self.document.put_phase(replace(self.phase, **fields))


class PhasePanel(ChosenPhasePanel):
    """This panel sets all of one phase, some of it through further panels."""

    @property
    def title(self) -> str:
        return _("Phase {number}").format(number=(self.document.chosen_phase or 0) + 1)

    def items(self) -> Sequence[Item]:
        document, phase, change = self.document, self.phase, self.change
        steps = ngettext("{count} step", "{count} steps", len(phase.script))
        later = [
            self.text(
                _("Hint"), phase.hint, lambda hint: change(hint=hint),
                _("One line, shown as the phase begins."), required=False,
            ),
            Item(_("Do it earlier"), document.bring_phase_forward),
        ]  # fmt: skip
        return [
            self.number(
                _("Hits"), phase.hits, Scale(1, MAX_HITS), lambda hits: change(hits=hits),
                _("A ball does one hit, a blast half of one, and a spark an eighth."),
            ),
            *(
                Item(
                    _(label), self.opener(RolePanel, role),
                    ", ".join(getattr(phase, role)) or _("None"), note=_(note),
                )
                for role, (label, note) in ROLES.items()
            ),
            Item(
                _("Script"), self.opener(ScriptPanel), steps.format(count=len(phase.script)),
                note=_("What the boss does, over and over. Each attack has a warning."),
            ),
            Item(
                _("Motion"), self.opener(MotionPanel), summary_of(phase.motion),
                note=_("Carries the whole boss, on top of each group’s own motion."),
            ),
            self.number(
                _("Speed"), phase.speed, Scale(SLOWEST, FASTEST, 10),
                lambda speed: change(speed=speed), _("In percent, of all the boss’s motion."),
            ),
            *(later if document.chosen_phase else ()),
            Item(
                _("Play from here"), lambda: self.context.test(document.from_phase()),
                note=_("Fight the boss from this phase on. No save or score is touched."),
            ),
            Item(_("Remove this phase"), self._remove),
        ]  # fmt: skip

    def _remove(self) -> None:
        self.document.end_stroke()
        self.document.put_phase(None)
        self.nav.pop()


class RolePanel(ChosenPhasePanel):
    """This panel lists the level's groups, with a tick at those that have a role in the phase."""

    def __init__(self, context: EditorContext, role: str) -> None:
        super().__init__(context)
        self._role = role

    @property
    def title(self) -> str:
        return _(ROLES[self._role][0])

    def items(self) -> Sequence[Item]:
        ticked, note = getattr(self.phase, self._role), _(ROLES[self._role][1])
        names = (group.name for group in self.document.level.groups if group.cells)
        return [
            Item(name, partial(self._toggle, name), "✓" * (name in ticked), note=note)
            for name in dict.fromkeys((*names, *ticked))
        ]

    def _toggle(self, name: str) -> None:
        names = getattr(self.phase, self._role)
        others = tuple(each for each in names if each != name)
        self.change(**{self._role: others if name in names else (*names, name)})


class ScriptPanel(ChosenPhasePanel):
    """This panel lists the steps of a phase's script."""

    @property
    def title(self) -> str:
        return _("Script")

    def items(self) -> Sequence[Item]:
        items = []
        for index, step in enumerate(self.phase.script):
            name, note = map(_, ACTS[step.act])
            label = f"{index + 1}   {name}" + f" ×{step.count}" * (step.count > 1)
            value = step.source or in_seconds(step.ticks)
            items.append(Item(label, self.opener(StepPanel, index), value, note=note))
        if len(items) < MAX_STEPS:
            items.append(Item("+   " + _("Add a step"), self.opener(ActPanel)))
        return items


class ActPanel(ChosenPhasePanel):
    """This panel offers each thing that a boss can do, to add to the end of a script."""

    @property
    def title(self) -> str:
        return _("Add a step")

    def items(self) -> Sequence[Item]:
        return [
            Item(_(name), partial(self._add, act), note=_(note))
            for act, (name, note) in ACTS.items()
        ]

    def _add(self, act: Act) -> None:
        script, source = self.phase.script, self.phase.target[0] if act.is_attack else ""
        if act is Act.SHUT and not script:  # or the target would never be open
            script = (PAUSE,)
        self.change(script=(*script, Step(act, 1 if act is Act.THROW else PAUSE.ticks, source)))
        self.nav.leave(self, StepPanel(self.context, len(script)))


class StepPanel(ChosenPhasePanel):
    """This panel sets one step of a script."""

    def __init__(self, context: EditorContext, index: int) -> None:
        super().__init__(context)
        self._index = index

    @property
    def title(self) -> str:
        return _(ACTS[self.step.act][0])

    @property
    def has_subject(self) -> bool:
        return super().has_subject and self._index < len(self.phase.script)

    @property
    def step(self) -> Step:
        return self.phase.script[self._index]

    def items(self) -> Sequence[Item]:
        step, put, items = self.step, self._put, []
        if step.act.is_attack:
            names = (group.name for group in self.document.level.groups)
            sources = {name: name for name in names if Step.can_come_from(name)}
            note = _("The group that attacks. Once it is broken, the step is left out.")
            items.append(cycling(_("From"), sources, step.source, lambda to: put(source=to), note))
        if step.act is not Act.THROW:
            note = _(ACTS[step.act][1])
            items.append(
                self.number(_("Time"), step.ticks, STEP_TIME, lambda to: put(ticks=to), note)
            )
        if step.act.is_aimed:
            items += [
                self.number(
                    _("Shots"), step.count, Scale(1, MAX_AT_ONCE), lambda to: put(count=to),
                    _("One is aimed at the paddle, and the others leave room between them."),
                ),
                cycling(
                    _("Harm"), {harm: _(name) for harm, name in HARMS.items()}, step.harm,
                    lambda to: put(harm=to), _("What a paddle that is hit suffers for a while."),
                ),
            ]  # fmt: skip
        if self._index:
            items.append(Item(_("Do it earlier"), self._bring_forward))
        return [*items, Item(_("Remove this step"), self._remove)]

    def _put(self, **fields: Any) -> None:
        self.change(script=spliced(self.phase.script, self._index, replace(self.step, **fields)))

    def _bring_forward(self) -> None:
        self.change(script=brought_forward(self.phase.script, self._index))
        self._index -= 1

    def _remove(self) -> None:
        self.document.end_stroke()
        self.change(script=spliced(self.phase.script, self._index))
        self.nav.pop()
