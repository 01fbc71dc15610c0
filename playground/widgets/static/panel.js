// Shows HTML from the kernel, and sends back presses on elements with one of these data attributes.
const KINDS = ["option", "stop", "action"];
const CLICKABLE = KINDS.map((kind) => `[data-${kind}]`).join();

function render({ model, el }) {
  const send = (event) => {
    const target = event.target.closest(CLICKABLE);
    if (!target) return;
    const kind = KINDS.find((name) => name in target.dataset);
    model.send({ kind, value: target.dataset[kind], stamp: model.get("stamp") });
  };
  // A click is lost if the picture is redrawn mid-press, so the mouse acts on the press itself.
  // Fingers, which may be scrolling, and the keyboard act on the click.
  let pointer = "";
  el.addEventListener("pointerdown", (event) => {
    pointer = event.pointerType;
    if (pointer === "mouse" && event.button === 0) send(event);
  });
  el.addEventListener("click", (event) => {
    if (event.detail === 0 || pointer !== "mouse") send(event);
  });
  // Keep Enter and Space on a button from reaching the notebook's shortcuts.
  el.dataset.lmSuppressShortcuts = "true";

  const mark = () => {
    const cursor = model.get("cursor");
    const items = [...el.querySelectorAll("[data-stop]")];
    const past = items.filter((item) => Number(item.dataset.stop) <= cursor);
    const now = past.at(-1);
    for (const item of items) {
      item.classList.toggle("pg-future", Number(item.dataset.stop) > cursor);
      item.classList.toggle("pg-now", item.dataset.stop === now?.dataset.stop);
    }
    if (el.scrollHeight > el.clientHeight) {
      const top = now ? now.offsetTop : 0;
      const hidden = top < el.scrollTop + 30 || top > el.scrollTop + el.clientHeight - 60;
      if (hidden) el.scrollTop = top - el.clientHeight / 2;
    }
  };

  let waitingForFocus = false;
  const draw = () => {
    const active = document.activeElement;
    waitingForFocus = el.contains(active) || (waitingForFocus && active === document.body);
    el.innerHTML = model.get("html");
    if (waitingForFocus) el.querySelector("button")?.focus({ preventScroll: true });
    mark();
    const marked = el.querySelector(".pg-marked");
    if (marked) setTimeout(() => marked.scrollIntoView({ block: "nearest" }), 150);
  };
  model.on("change:html", draw);
  model.on("change:cursor", mark);
  draw();
  // A story keeps its current line in sight; any other panel stays where its reader left it.
  const resizing = new ResizeObserver(() => el.querySelector("[data-stop]") && mark());
  resizing.observe(el);
  return () => resizing.disconnect();
}

export default { render };
