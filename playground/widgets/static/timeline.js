// A slider that speaks only when a person moves it. The stock one also echoes the kernel's own
// changes, a moment late, which would drag the table back while bots play.
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "range", min: 0 });
  input.ariaLabel = input.title = "Timeline";
  el.append(input);

  let dragging = false;
  let timer = null;
  const show = () => {
    input.max = model.get("last");
    input.disabled = model.get("disabled");
    if (!dragging && timer === null) input.value = model.get("position");
  };
  input.addEventListener("pointerdown", () => (dragging = true));
  input.addEventListener("change", () => (dragging = false));
  input.addEventListener("pointerup", () => (dragging = false));
  const moved = () => {
    timer ??= setTimeout(() => {
      timer = null;
      model.send({ position: Number(input.value) });
    }, 60);
  };
  input.addEventListener("input", moved);
  for (const name of ["last", "position", "disabled"]) model.on(`change:${name}`, show);
  show();
}

export default { render };
