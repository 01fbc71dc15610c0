// What belongs to a whole workbench or studio: its keys, double clicks, downloads and still picture.

// The notebook gets no plain keys, or "r" would turn the cell to Raw. Ctrl+S and the like go on.
function keepKeys(event) {
  const isNotebooks = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape" ||
    (event.key === "Enter" && event.shiftKey);
  if (isNotebooks) return;
  event.stopPropagation();
  if (event.repeat && event.target.closest("button") && !mayRepeat(event.target) && event.key !== "Tab") {
    event.preventDefault();
  }
}

function mayRepeat(target) {
  return target.closest(".pg-transport, .pg-stage, .pg-zoom, .pg-icon");
}

// The second press of a double click would land on whatever the first one brought up.
function dropSecondPress(event) {
  const acts = event.target.closest("button, [data-option]") && !mayRepeat(event.target);
  if (acts && event.detail > 0 && event.detail % 2 === 0) event.stopPropagation();
}

function download({ name }, [content]) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// After a reload of the page the kernel can no longer update the still, so it is done on saving.
function keepStill(model) {
  const context = model.widget_manager?.context;
  const update = (_, state) => {
    if (state !== "started" || !model.get("still")) return;
    for (const { outputs } of context.model.cells) {
      for (let n = 0; n < (outputs?.length ?? 0); n++) {
        const output = outputs.get(n).toJSON();
        const isOurs = output.metadata?.playground === model.get("tag");
        if (isOurs && output.data["text/html"] !== model.get("still")) {
          outputs.set(n, { ...output, data: { ...output.data, "text/html": model.get("still") } });
        }
      }
    }
  };
  context?.saveState?.connect(update);
  return () => context?.saveState?.disconnect(update);
}

function initialize({ model }) {
  model.on("msg:custom", download);
  return keepStill(model);
}

function render({ model, el }) {
  let timer;
  const attach = () => {
    const root = el.closest(".pg-workbench");
    if (!root) return (timer = setTimeout(attach, 20));
    root.addEventListener("keydown", keepKeys);
    for (const type of ["mousedown", "click"]) root.addEventListener(type, dropSecondPress, true);
    model.send({});
  };
  attach();
  return () => clearTimeout(timer);
}

export default { initialize, render };
