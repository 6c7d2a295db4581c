// IKI's log: where it is scrolled to, and the houses that its lines light on the street.

const find = (selector) => document.querySelector(selector);
const lines = () => [...document.querySelectorAll("#log li")];

let top = null; // how far down the reader has scrolled, or null while they follow the latest line
let focused = null; // the words of the line that has the focus, which a new frame would lose

// The log is reversed, so its `scrollTop` counts back from its end.
const range = (log) => log.scrollHeight - log.clientHeight;

function scrollToNews() {
  const [log, news] = [find("#log"), find("#news")];
  if (news) log.scrollTop += news.getBoundingClientRect().top - log.getBoundingClientRect().top;
  notePlace(log);
}

function notePlace(log) {
  top = log.scrollTop > -2 ? null : range(log) + log.scrollTop;
}

// Without a line to point at, a replay lights the houses of its step.
function light(line = find("#log li:focus") ?? find(".asked")) {
  const houses = line.dataset.houses?.split(" ") ?? [];
  for (const house of document.querySelectorAll("#street [id^=house-]")) {
    house.toggleAttribute("data-lit", houses.includes(house.id.slice("house-".length)));
  }
}

let isFirst = true;

export function showLog({ turnBegan, chose }) {
  const log = find("#log");
  for (const line of lines()) line.tabIndex = -1;
  if (chose) log.scrollTop = 0; // a frame changes the log in place, and leaves it scrolled as it was
  if (chose || find(".table.replaying")) top = null;
  else if (isFirst || turnBegan) scrollToNews();
  else if (top !== null) log.scrollTop = top - range(log);
  isFirst = false;
  if (focused && document.activeElement === document.body) {
    lines().findLast((line) => line.textContent === focused)?.focus({ preventScroll: true });
  }
  light(find("#log li:hover") ?? undefined);
}

document.addEventListener("scroll", ({ target }) => target.id === "log" && notePlace(target), { capture: true });

document.addEventListener("click", (event) => {
  if (!event.target.closest("#catch-up")) return;
  event.preventDefault();
  scrollToNews();
  find("#log").scrollIntoView({ block: "center" });
  find("#news li").focus({ preventScroll: true });
});

// On a small screen the street is far above the log.
document.addEventListener("click", ({ target }) => {
  if (target.closest("#log li[data-houses]")) find("#street").scrollIntoView({ block: "nearest" });
});

document.addEventListener("pointerover", ({ target }) => light(target.closest("#log li") ?? undefined));
document.addEventListener("pointerdown", () => (focused = null));
document.addEventListener("focusin", ({ target }) => {
  focused = target.matches("#log li") ? target.textContent : null;
  light();
});

// The log is one stop for Tab, and the arrows go from line to line, beginning with one in view.
document.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || !event.target.matches("#log, #log li") || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [all, box] = [lines(), find("#log").getBoundingClientRect()];
  const inView = all.filter((line) => {
    const { top, bottom } = line.getBoundingClientRect();
    return bottom > box.top && top < box.bottom;
  });
  const at = all.indexOf(event.target);
  (at < 0 ? inView.at(step > 0 ? 0 : -1) : all[at + step])?.focus();
});
