"""Working a workbench through its widgets, with no browser."""

import html
import re

from playground.widgets.parts import descendants


def control(bench, name):
    return next(
        widget
        for widget in descendants(bench)
        if name in (getattr(widget, "description", None), getattr(widget, "tooltip", None))
    )


def panel(bench, name):
    return next(w for w in descendants(bench) if f"pg-{name}" in getattr(w, "_dom_classes", ()))


def tab(bench, title):
    tabs = panel(bench, "area-lab")
    return tabs.children[tabs.titles.index(title)]


def text(bench, name):
    return html.unescape(re.sub("<[^>]*>", "", panel(bench, name).html))


def press(bench, name, kind, value, stamp=None):
    target = panel(bench, name)
    stamp = target.stamp if stamp is None else stamp
    target._handle_custom_msg({"kind": kind, "value": value, "stamp": stamp}, [])


def push(bench, name, label, number=0):
    """Press a button of a panel, or the next one so labelled."""
    offered = re.findall(r'data-action="(-?\d+)"[^>]*>([^<]*)', panel(bench, name).html)
    found = [action for action, words in offered if html.unescape(words) == label]
    press(bench, name, "action", found[number])


def edit(bench, name, label, value):
    """Change a field of a panel."""
    fields = re.findall(r'data-cell="([^"]*)"[^>]*aria-label="([^"]*)"', panel(bench, name).html)
    cell = next(cell for cell, words in fields if html.unescape(words) == label)
    panel(bench, name)._handle_custom_msg({"cell": html.unescape(cell), "text": value}, [])


def show_tab(bench, title):
    tabs = panel(bench, "area-lab")
    tabs.selected_index = tabs.titles.index(title)
    return tab(bench, title)


def tab_in_sight(bench):
    tabs = panel(bench, "area-lab")
    return tabs.titles[tabs.selected_index]


def click(bench, label):
    """Press the button of a move."""
    offered = re.findall(r'data-option="(\d+)">([^<]*)', panel(bench, "moves").html)
    press(bench, "moves", "option", next(i for i, name in offered if html.unescape(name) == label))


def sent(bench):
    """Collect all that the browser has been told."""
    states = [widget.get_state() for widget in descendants(bench)]
    return [{k: v for k, v in state.items() if "IPY_MODEL" not in str(v)} for state in states]
