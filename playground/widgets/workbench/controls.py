"""The Rules card: a control for each parameter, made from its declaration."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from playground.engine.errors import ParameterError
from playground.engine.game import Game, param_values, parameters
from playground.engine.params import BaseParam, same_value
from playground.engine.values import is_number
from playground.markup import html
from playground.parts import declared, numbers, tables
from playground.rooms.sitting import Sitting
from playground.rooms.versions import differing, short, shown
from playground.widgets import parts
from playground.widgets.workbench.alerts import Act

CUSTOM = "(your own)"
NONE_YET = "No parameters yet. Declare one with pg.Param to get a control here."


class Control:
    """One parameter: its widget, its doc, and a mark when it differs from the baseline."""

    def __init__(self, name: str, param: BaseParam[Any], value: Any) -> None:
        self.name, self.param = name, param
        self.choices: list[Any] = []  # For a widget that picks among values by their place.
        self.widget = self._widget(value)
        self.widget.description, self.widget.tooltip = name, param.doc or name
        self.doc = w.HTML().add_class("pg-doc")
        self.box = w.VBox([self.widget, self.doc]).add_class("pg-param")

    def _widget(self, value: Any) -> w.Widget:
        param, low, high = self.param, self.param.low, self.param.high
        bounded = low is not None and high is not None
        if low is not None and high is not None and param.whole and param.choices:
            if high - low <= 100:
                self.choices = [*range(int(low), int(high) + 1), *param.choices]
                self.choices.sort(key=lambda choice: choice if is_number(choice) else math.inf)
                return w.SelectionSlider(options=self._options(), continuous_update=False)
        elif param.choices and not param.ranged:
            self.choices = list(param.choices)
            return w.Dropdown(options=self._options(), disabled=len(self.choices) == 1)
        elif isinstance(value, bool):
            return w.Checkbox(indent=False)
        elif bounded and is_number(value) and param.whole:
            return w.IntSlider(min=low, max=high, continuous_update=False)
        elif low is not None and high is not None and is_number(value) and not param.choices:
            power = math.floor(math.log10((high - low) / 50 or 1))
            step, digits = 10.0**power, f".{max(1, -power)}f"
            return w.FloatSlider(
                min=low, max=high, step=step, readout_format=digits, continuous_update=False
            )
        return w.Text(continuous_update=False)

    def _options(self) -> list[tuple[str, int]]:
        return [(short(choice), place) for place, choice in enumerate(self.choices)]

    def read(self) -> Any:
        value = self.widget.value
        if self.choices:
            return self.choices[value]
        if not isinstance(self.widget, w.Text):
            return round(value, 10) if isinstance(value, float) else value
        if isinstance(self.param.default, str) and not self.param.ranged:
            return value
        try:
            return ast.literal_eval(value.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError):
            if value.strip().isidentifier():
                return value.strip()
            example = f"{self.param.default!r:.80}"
            raise ParameterError(
                f"Cannot read {value!r}. Write {self.name} like {example}."
            ) from None

    def show(self, value: Any, was: str | None) -> None:
        if self.choices:
            if not any(same_value(value, choice) for choice in self.choices):
                self.choices.append(value)
                self.widget.options, self.widget.disabled = self._options(), False
            self.widget.value = [same_value(value, c) for c in self.choices].index(True)
        elif isinstance(self.widget, w.Text):
            self.widget.value = value if isinstance(value, str) else repr(value)
        elif isinstance(value, int | float):
            self.widget.value = value
        self.doc.value = html("workbench.doc", self.param.doc, was)
        (self.box.remove_class if was is None else self.box.add_class)("pg-changed")


class PartControl:
    """A parameter that is a table: a list of its numbers, and a slider for one of them."""

    def __init__(self, root: str, param: BaseParam[Any], names: list[str]) -> None:
        self.root, self.param = root, param
        options = [(name.removeprefix(f"{root}."), name) for name in names]
        self.part = w.Dropdown(options=options, description=root, tooltip=param.doc or root)
        self.widget = w.FloatSlider(continuous_update=False, tooltip=f"Its value in {root}")
        self.doc = w.HTML().add_class("pg-doc")
        self.box = w.VBox([self.part, self.widget, self.doc]).add_class("pg-param")

    @property
    def name(self) -> str:
        return str(self.part.value)

    def read(self) -> Any:
        return round(self.widget.value) if self.widget.step == 1 else round(self.widget.value, 10)

    def show(self, rules: Game, baseline: Game, was: str | None) -> None:
        value = numbers(rules).get(self.name)
        self.widget.disabled = value is None
        if value is not None:
            span = declared(baseline if self.name in numbers(baseline) else rules, self.name)
            ends = [span.low or 0, span.high or 0, value]
            is_whole = span.whole and isinstance(value, int)
            power = math.floor(math.log10((max(ends) - min(ends)) / 20))
            step = 1 if is_whole else min(0.1, 10**power)
            with self.widget.hold_trait_notifications():
                self.widget.min, self.widget.max, self.widget.value = min(ends), max(ends), value
            self.widget.step, self.widget.readout_format = step, ".0f" if is_whole else ".3~r"
        self.doc.value = html("workbench.doc", self.param.doc, was)
        (self.box.remove_class if was is None else self.box.add_class)("pg-changed")


class RulesCard:
    """Presets, the controls, the rule set in Python, and the verdict on the latest tweak."""

    def __init__(self, sitting: Sitting, act: Act, verdict: w.Widget) -> None:
        self._sitting, self._act, self._showing = sitting, act, False
        self._game: type[Game] | None = None
        self.controls: dict[str, Control | PartControl] = {}
        self.preset = w.Dropdown(description="Preset")
        self.preset.observe(self._picked, "value")
        self.reset = parts.button(
            "Reset", "Go back to the baseline's parameters", lambda: act(sitting.reset, pause=True)
        )
        self.code = w.HTML().add_class("pg-code")
        self._params = w.VBox().add_class("pg-params")
        title = parts.row(parts.title("Rules"), self.reset)
        self.box = parts.card("rules", title, self.preset, self.code, self._params, verdict)

    def show(self) -> None:
        rules, baseline = self._sitting.room.rules, self._sitting.baseline
        values, before = param_values(rules), param_values(baseline)
        version = self._sitting.version
        changed = set(differing(version(baseline).settings, version(rules).settings)) & set(before)
        self._showing = True
        try:
            if type(rules) is not self._game:
                self._make_controls(rules)
            for name, control in self.controls.items():
                was = shown(baseline, name) if name in changed else None
                if isinstance(control, PartControl):
                    control.show(rules, baseline, was)
                else:
                    control.show(values[name], was)
            same = [name for name in rules.presets if _is_preset(rules, name)]
            if self.preset.value not in same:
                self.preset.value = same[0] if same else CUSTOM
            self.reset.disabled = not changed & set(values)
            self.code.value = html("workbench.code", repr(rules))
        finally:
            self._showing = False

    def _make_controls(self, rules: Game) -> None:
        self._game, values = type(rules), param_values(rules)
        self.controls = {n: Control(n, p, values[n]) for n, p in parameters(self._game).items()}
        for table in tables(rules):
            if names := [name for name in numbers(rules) if name.startswith(f"{table.name}.")]:
                parts.close_all((plain := self.controls[table.name]).box)
                self.controls[table.name] = picker = PartControl(table.name, plain.param, names)
                picker.part.observe(lambda _: self.show(), "value")
        for control in self.controls.values():
            control.widget.observe(lambda _, control=control: self._moved(control), "value")
        # A parameter with one possible value is of least interest, so it goes last.
        ordered = sorted(self.controls.values(), key=lambda control: control.widget.disabled)
        old = self._params.children
        self._params.children = [control.box for control in ordered] or [parts.hint(NONE_YET)]
        parts.close_all(*old)
        self.preset.options = [*rules.presets, CUSTOM]
        self.preset.layout.display = None if rules.presets else "none"

    def _moved(self, control: Control | PartControl) -> None:
        self._tweak(lambda rules: rules.replace(**{control.name: control.read()}))

    def _picked(self, change: Any) -> None:
        if change.new != CUSTOM:
            self._tweak(lambda rules: rules.preset(change.new))

    def _tweak(self, change: Callable[[Game], Game]) -> None:
        sitting = self._sitting

        def tweak() -> None:
            sitting.tweak(sitting.up_to_date(change(sitting.room.rules)))

        if not self._showing:
            self._act(tweak, pause=True)


def _is_preset(rules: Game, name: str) -> bool:
    try:
        return rules.preset(name) == rules
    except ParameterError:
        return False
