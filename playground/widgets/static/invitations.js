// The links come as a message, and are never a trait, which a notebook could save.
function render({ model, el }) {
  const show = (html) => (el.innerHTML = html);
  model.on("msg:custom", show);
  model.send({});
  return () => model.off("msg:custom", show);
}

export default { render };
