// Shows HTML from the kernel, and sends back presses on elements with one of these data attributes.
const KINDS = ["option", "stop", "action"];
const CLICKABLE = KINDS.map((kind) => `[data-${kind}]`).join();

function render({ model, el }) {
  const all = (selector) => [...el.querySelectorAll(selector)];
  const send = (pressed) => {
    const target = pressed?.closest(CLICKABLE);
    if (!target) return;
    const kind = KINDS.find((name) => name in target.dataset);
    model.send({ kind, value: target.dataset[kind], stamp: model.get("stamp") });
  };
  // A click is lost if the picture is redrawn mid-press, so the press itself acts.
  el.addEventListener("mousedown", (event) => event.button === 0 && send(event.target));
  el.addEventListener("click", (event) => event.detail === 0 && send(event.target));

  let drawing = false; // An input that is removed reports a change.
  el.addEventListener("change", ({ target }) => {
    const text = target.type === "checkbox" ? (target.checked ? "True" : "False") : target.value;
    if (!target.dataset.cell || drawing) return;
    target.defaultValue = target.value; // So that a redraw does not take it for unsent typing.
    model.send({ cell: target.dataset.cell, text });
  });

  // A shape's tip shows at once, and under a finger too, where a browser's own would not.
  const tip = Object.assign(document.createElement("div"), { className: "pg-tip" });
  el.addEventListener("pointerover", ({ target }) => {
    if (!target.dataset.tip) return tip.remove();
    tip.textContent = target.dataset.tip;
    el.append(tip);
    const [shape, room] = [target, el].map((element) => element.getBoundingClientRect());
    const above = shape.top - room.top - tip.offsetHeight - 4;
    const left = Math.min(shape.left - room.left, room.width - tip.offsetWidth);
    const below = Math.min(shape.bottom - room.top + 4, room.height - tip.offsetHeight);
    tip.style.cssText = `left:${Math.max(0, left)}px;top:${above >= 0 ? above : Math.max(0, below)}px`;
  });
  el.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && tip.remove());

  // A story is one stop of the Tab key, and the arrows go through its lines.
  el.addEventListener("keydown", (event) => {
    const lines = all("[data-stop]");
    const line = {
      ArrowUp: all("[data-stop]:not(.pg-now, .pg-future)").at(-1),
      ArrowDown: all(".pg-future")[0],
      Home: lines[0],
      End: lines.at(-1),
    }[event.key];
    if (line) event.preventDefault();
    send(line);
  });

  const mark = () => {
    const cursor = model.get("cursor");
    const items = all("[data-stop]");
    const now = items.findLast((item) => Number(item.dataset.stop) <= cursor);
    for (const item of items) {
      item.classList.toggle("pg-future", Number(item.dataset.stop) > cursor);
      item.classList.toggle("pg-now", item.dataset.stop === now?.dataset.stop);
    }
    if (items.length && el.scrollHeight > el.clientHeight) {
      const bottom = now ? now.offsetTop + now.offsetHeight : 0;
      const hidden = bottom < el.scrollTop + 40 || bottom > el.scrollTop + el.clientHeight;
      if (hidden) el.scrollTop = bottom - 0.7 * el.clientHeight;
    }
    const marked = el.querySelector(".pg-marked");
    if (marked) el.scrollTop = marked.offsetTop - 40;
  };

  // The keyboard stays where it was: on the same button if that comes back, or else on the first.
  let label = null;
  const draw = () => {
    const active = document.activeElement;
    const hadFocus = el.contains(active);
    if (hadFocus && active !== el) label = active.textContent;
    const cell = hadFocus && active.dataset.cell;
    const typed = cell && active.type === "text" && active.value !== active.defaultValue ? active.value : null;
    drawing = true;
    el.innerHTML = model.get("html");
    drawing = false;
    for (const title of all("svg title")) {
      title.parentNode.dataset.tip = title.textContent;
      title.parentNode.setAttribute("aria-label", title.textContent);
      title.remove();
    }
    const input = cell && all("[data-cell]").find((other) => other.dataset.cell === cell);
    if (input) {
      input.focus({ preventScroll: true });
      if (typed === null) input.select?.();
      else input.value = typed;
      return;
    }
    const isStory = el.querySelector("[data-stop]");
    el.tabIndex = isStory ? 0 : -1;
    const buttons = isStory ? [] : all("button");
    const asking = el.closest(".pg-workbench")?.contains(active) && el.querySelector("[data-asks]");
    // An empty panel may be hidden, and then cannot hold the focus.
    const home = () => (el.offsetParent ? el : el.closest(".pg-workbench")?.querySelector(".pg-picture"));
    const next = () => buttons.find((button) => button.textContent === label) ?? buttons[0] ?? home();
    if (asking || hadFocus) (asking || next())?.focus({ preventScroll: true });
    mark();
  };
  model.on("change:html", draw);
  model.on("change:cursor", mark);
  draw();
  const resizing = new ResizeObserver(mark);
  resizing.observe(el);
  return () => resizing.disconnect();
}

export default { render };
