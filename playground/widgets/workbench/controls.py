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
from playground.widgets import parts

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
        return [(_short(choice), place) for place, choice in enumerate(self.choices)]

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

    def show(self, value: Any, baseline: Any) -> None:
        if self.choices:
            if not any(same_value(value, choice) for choice in self.choices):
                self.choices.append(value)
                self.widget.options, self.widget.disabled = self._options(), False
            self.widget.value = [same_value(value, c) for c in self.choices].index(True)
        elif isinstance(self.widget, w.Text):
            self.widget.value = value if isinstance(value, str) else repr(value)
        elif isinstance(value, int | float):
            self.widget.value = value
        was = None if same_value(value, baseline) else _short(baseline)
        self.doc.value = html("workbench.doc", self.param.doc, was)
        (self.box.remove_class if was is None else self.box.add_class)("pg-changed")


class RulesCard:
    """Presets, the controls and the rule set in Python. It calls `tweak` with a maker of rules."""

    def __init__(self, rules: Game, tweak: Callable[[Callable[[Game], Game]], None]) -> None:
        self._tweak, self._showing, self._baseline = tweak, False, rules
        game, values = type(rules), param_values(rules)
        self.controls = {n: Control(n, p, values[n]) for n, p in parameters(game).items()}
        self.preset = w.Dropdown(options=[*game.presets, CUSTOM], description="Preset")
        self.reset = parts.button("Reset", "Go back to the baseline rules", self._reset)
        self.code = w.HTML().add_class("pg-code")
        # A parameter with one possible value is of least interest, so it goes last.
        boxes = sorted(self.controls.values(), key=lambda control: control.widget.disabled)
        self.box = parts.card(
            "rules",
            parts.row(parts.title("Rules"), self.reset),
            *([self.preset] if game.presets else []),
            self.code,
            w.VBox([control.box for control in boxes] or [parts.hint(NONE_YET)]).add_class(
                "pg-params"
            ),
        )
        self.show(rules, rules)
        self.preset.observe(self._picked, "value")
        for control in self.controls.values():
            control.widget.observe(lambda _, control=control: self._moved(control), "value")

    def show(self, rules: Game, baseline: Game) -> None:
        self._showing, self._baseline = True, baseline
        try:
            for name, control in self.controls.items():
                control.show(param_values(rules)[name], param_values(baseline)[name])
            same = [name for name in rules.presets if _is_preset(rules, name)]
            if self.preset.value not in same:
                self.preset.value = same[0] if same else CUSTOM
            self.reset.disabled = rules == baseline
            self.code.value = html("workbench.code", repr(rules))
        finally:
            self._showing = False

    def _moved(self, control: Control) -> None:
        if not self._showing:
            self._tweak(lambda rules: rules.replace(**{control.name: control.read()}))

    def _picked(self, change: Any) -> None:
        if not self._showing and change.new != CUSTOM:
            self._tweak(lambda rules: rules.preset(change.new))

    def _reset(self) -> None:
        self._tweak(lambda rules: self._baseline)


def _is_preset(rules: Game, name: str) -> bool:
    try:
        return rules.preset(name) == rules
    except ParameterError:
        return False


def _short(value: Any) -> str:
    text = {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)
    return text if len(text) <= 40 else f"{text[:39]}…"
