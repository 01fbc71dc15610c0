// Shows an SVG that can be zoomed and panned, and sends back each stroke in the SVG's coordinates.
const SVG = "http://www.w3.org/2000/svg";
const MOST_BYTES = 20e6, KEPT_SIDE = 1600, SLOP = 5;

function render({ model, el }) {
  const make = (tag, parent) => parent.appendChild(document.createElementNS(SVG, tag));
  const svg = make("svg", el);
  const image = make("image", svg);
  const drawing = make("g", svg);
  const trail = make("polyline", svg);
  trail.setAttribute("class", "pg-trail");
  el.tabIndex = -1;

  let view;
  const look = (x, y, width, height) => {
    view = { x, y, width, height };
    svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  };
  const place = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const zoom = (factor, { x, y } = { x: view.x + view.width / 2, y: view.y + view.height / 2 }) => {
    const k = Math.min(Math.max(view.width / factor, 10), 20_000) / view.width;
    look(x - (x - view.x) * k, y - (y - view.y) * k, view.width * k, view.height * k);
  };
  const pan = (from, to) => {
    const [a, b] = [place(from), place(to)];
    look(view.x + a.x - b.x, view.y + a.y - b.y, view.width, view.height);
  };
  const page = () => look(0, 0, ...model.get("page"));
  const fit = () => {
    const { x, y, width, height } = (drawing.querySelector("path") ? drawing : image).getBBox();
    const margin = Math.max(width, height) / 30;
    width ? look(x - margin, y - margin, width + 2 * margin, height + 2 * margin) : page();
  };

  // One finger draws, or pans if the tool has no use for a drag. Two pan and zoom.
  const pointers = new Map();
  let stroke = null;
  const drop = () => {
    stroke = null;
    trail.removeAttribute("points");
  };
  svg.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    event.preventDefault();
    el.focus({ preventScroll: true }); // A field that was being typed in is sent first.
    svg.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    if (pointers.size > 1 || event.button === 1 || event.shiftKey) return drop();
    stroke = { first: event, points: [place(event)] };
  });
  svg.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (stroke && model.get("pans")) {
      if (apart(event, stroke.first) < SLOP) return;
      drop();
    }
    if (stroke) {
      stroke.points.push(place(event));
      trail.setAttribute("points", stroke.points.map(({ x, y }) => `${x},${y}`).join(" "));
    } else if (other) {
      zoom(apart(event, other) / (apart(last, other) || 1), place(other));
      const turned = (axis) => other[axis] + (event[axis] - last[axis]) / 2;
      pan(other, { clientX: turned("clientX"), clientY: turned("clientY") });
    } else pan(last, event);
    pointers.set(event.pointerId, event);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    svg.addEventListener(type, (event) => {
      if (stroke && type === "pointerup") {
        const points = [...stroke.points, place(event)].map(({ x, y }) => [x, y]);
        const reach = (event.pointerType === "touch" ? 2 * SLOP : SLOP) / svg.getScreenCTM().a;
        model.send({ points, reach });
      }
      pointers.delete(event.pointerId);
      drop();
    });
  }
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && document.activeElement !== el) return; // It is scrolling the notebook.
    event.preventDefault();
    zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 20) / 100), place(event));
  }, { passive: false });

  // Jupyter drops its connection on a large message, so a photograph is shrunk before it is sent.
  const picker = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", hidden: true });
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    if (!file) return;
    const bitmap = file.size <= MOST_BYTES && await createImageBitmap(file).catch(() => null);
    const buffers = [];
    if (bitmap) {
      const k = Math.min(1, KEPT_SIDE / Math.max(bitmap.width, bitmap.height));
      const canvas = new OffscreenCanvas(Math.ceil(k * bitmap.width), Math.ceil(k * bitmap.height));
      const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" });
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
      buffers.push(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer());
    }
    model.send({ image: file.name, size: file.size }, undefined, buffers);
    picker.value = "";
  });

  const bar = el.appendChild(Object.assign(document.createElement("div"), { className: "pg-zoom" }));
  const button = (textContent, title, onclick) =>
    bar.appendChild(Object.assign(document.createElement("button"), { textContent, title, onclick }));
  button("+", "Zoom in", () => zoom(1.5));
  button("−", "Zoom out", () => zoom(1 / 1.5));
  button("Fit", "Show the whole board", fit);
  const tracing = button("", "A photograph of your prototype, to draw over", () =>
    model.get("backdrop").href ? model.send({ image: null }) : picker.click());
  bar.append(picker);

  const shows = {
    svg: () => (drawing.innerHTML = model.get("svg").replace(/^<svg/, "<g").replace(/svg>$/, "g>")),
    backdrop: () => {
      const attributes = { href: "", x: 0, y: 0, width: 0, height: 0, ...model.get("backdrop") };
      for (const [name, value] of Object.entries(attributes)) image.setAttribute(name, value);
      tracing.textContent = attributes.href ? "Remove the image" : "Trace an image…";
    },
    sheet: page,
  };
  for (const [name, show] of Object.entries(shows)) {
    model.on(`change:${name}`, show);
    show();
  }
}

export default { render };
