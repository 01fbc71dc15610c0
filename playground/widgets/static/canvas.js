// Shows an SVG, and sends back each stroke of the pointer as points in the SVG's own coordinates.
function render({ model, el }) {
  let points = null;
  let trail = null;
  const place = (event) => {
    const svg = el.querySelector("svg");
    const point = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = point.matrixTransform(svg.getScreenCTM().inverse());
    return [Math.round(x * 10) / 10, Math.round(y * 10) / 10];
  };
  el.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    el.setPointerCapture(event.pointerId);
    points = [place(event)];
    trail = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
    trail.setAttribute("class", "pg-trail");
    el.querySelector("svg").append(trail);
  });
  el.addEventListener("pointermove", (event) => {
    if (!points) return;
    points.push(place(event));
    trail.setAttribute("points", points.join(" "));
  });
  const finish = (event) => {
    if (points && event.type === "pointerup") model.send({ points: [...points, place(event)] });
    trail?.remove();
    points = trail = null;
  };
  el.addEventListener("pointerup", finish);
  el.addEventListener("pointercancel", finish);

  const draw = () => (el.innerHTML = model.get("svg"));
  model.on("change:svg", draw);
  draw();
}

export default { render };
