// A seat's page. The host sends its pieces ready made, and is told what was pressed.
const byId = (id) => document.getElementById(id);
const ENDS = {
  4001: "This link is not for this game. Ask the host for yours.",
  4003: "This seat is now open elsewhere. Reload to take it back.",
};
const LARGEST = 8192;
let socket, stamp, deadline, fading, isEnded;
let zoom = 1;

function connect() {
  const own = (socket = new WebSocket(`ws://${location.host}/socket`));
  own.onopen = () => own.send(JSON.stringify({ key: location.hash.slice(1) }));
  own.onmessage = ({ data }) => show(JSON.parse(data));
  own.onclose = ({ code }) => {
    isEnded = code in ENDS;
    byId("link").textContent = ENDS[code] ?? "The host does not answer. Trying again…";
    if (!isEnded) setTimeout(() => socket === own && connect(), 1000);
  };
}

function show({ stamp: newStamp = stamp, seconds, notice, ...pieces }) {
  stamp = newStamp;
  byId("link").textContent = "";
  if (seconds !== undefined) deadline = seconds === null ? null : Date.now() + 1000 * seconds;
  if (notice !== undefined) tell(notice);
  for (const [id, html] of Object.entries(pieces)) {
    const element = byId(id);
    if (element.made === html) continue; // After a reconnection, what is being typed stays.
    const isNews = id === "messages" && element.made !== undefined;
    element.innerHTML = element.made = html;
    if (isNews) tell(element.querySelector("p:last-child")?.textContent ?? "");
    for (const list of element.querySelectorAll(".latest")) list.scrollTop = list.scrollHeight;
  }
  document.title = (document.querySelector(".yours") ? "● " : "") + byId("heading").innerText;
  tick();
}

function tell(text) {
  byId("notice").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (byId("notice").textContent = ""), 3000 + 60 * text.length);
}

function tick() {
  const left = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  byId("clock").textContent = deadline ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "";
}

function send(request) {
  const text = JSON.stringify({ ...request, stamp });
  if (new Blob([text]).size > LARGEST) return tell("That is too long to send.");
  if (socket.readyState !== WebSocket.OPEN) return tell("Not sent: the host does not answer.");
  socket.send(text);
  return true;
}

function zoomBy(factor) {
  const view = byId("window");
  const next = Math.min(6, Math.max(1, zoom * factor));
  const [x, y] = [view.scrollLeft + view.clientWidth / 2, view.scrollTop + view.clientHeight / 2];
  byId("picture").style.setProperty("--zoom", next);
  view.scrollTo((x * next) / zoom - view.clientWidth / 2, (y * next) / zoom - view.clientHeight / 2);
  zoom = next;
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "in" || target.id === "out") return zoomBy(target.id === "in" ? 1.6 : 1 / 1.6);
  const data = target.closest("[data-option], button[data-do]")?.dataset;
  if (data?.option) send({ do: "option", value: Number(data.option) });
  else if (data) send({ do: data.do, value: data.line ? Number(data.line) : data.word });
  else if (target.closest("svg")) tell(target.querySelector(":scope > title")?.textContent ?? "");
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { text, to, rating } = Object.fromEntries(new FormData(event.target));
  const number = (value) => (value ? Number(value) : null);
  const request = { do: event.target.dataset.do, value: text, to: number(to), rating: number(rating) };
  if (send(request)) event.target.elements.text.value = "";
});

// A phone that wakes may hold a socket that died in its sleep.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || isEnded) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  connect();
});
addEventListener("hashchange", () => location.reload());
setInterval(tick, 500);
connect();
