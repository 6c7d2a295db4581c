// Acts out what has just happened on the street: walks, goods changing hands, and fires.
//
// Another display may take this one's place at any moment, so what moves is laid over the page, or else taken up again
// where it had got to.

export const BEAT = 900; // between the steps of a fire or a closing
const STEP = 190; // of a walk
const LONGEST_WALK = 1100;
const FLIGHT = 650;
const LONGEST_SHOWER = 1400; // of all the goods in one frame
const RING = 8;
const SVG = "http://www.w3.org/2000/svg";

const byId = (id) => document.getElementById(id);
export const still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

let seen = null; // how many events the last display had
let stood = new Map(); // the square of each pawn in it
const walks = new Map(); // those under way, by pawn

function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + scrollX, y: y + scrollY, width, height };
}

function centreOf(element) {
  const { x, y, width, height } = boxOf(element);
  return { x: x + width / 2, y: y + height / 2 };
}

function icon(symbol) {
  const svg = document.createElementNS(SVG, "svg");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${symbol}`);
  return svg;
}

function flash(element, { x, y, width, height }, keyframes, timing) {
  element.classList.add("fleeting");
  element.setAttribute("aria-hidden", "true");
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  document.body.append(element);
  element.animate(keyframes, { fill: "both", ...timing }).onfinish = () => element.remove();
}

// Where a pawn would stand alone on each of these squares.
function stands(pawn, squares) {
  const crowd = document.createElement("div");
  const double = crowd.appendChild(pawn.cloneNode());
  byId("street").append(crowd);
  const found = squares.map((square) => {
    crowd.className = `crowd on-${square}`;
    return centreOf(double);
  });
  crowd.remove();
  return found;
}

// It returns how long the walk takes.
function walk(pawn, steps) {
  const from = stood.get(pawn.id);
  const passed = Array.from({ length: Math.min(steps, 2 * RING) }, (_, step) => ((from + step - 1) % RING) + 1);
  const here = centreOf(pawn);
  const way = [...stands(pawn, [from, ...passed.slice(1)]), here];
  const keyframes = way.flatMap(({ x, y }, index) => {
    const [stop, next] = [{ translate: `${x - here.x}px ${y - here.y}px`, rotate: "0deg" }, way[index + 1]];
    if (!next) return [stop];
    const translate = `${(x + next.x) / 2 - here.x}px calc(${(y + next.y) / 2 - here.y}px - 14%)`;
    return [stop, { translate, rotate: index % 2 ? "7deg" : "-7deg" }];
  });
  const duration = Math.min(STEP * way.length, LONGEST_WALK);
  walks.set(pawn.id, { keyframes, duration, began: performance.now() });
  return duration;
}

function walkOn() {
  for (const [id, { keyframes, duration, began }] of walks) {
    const elapsed = performance.now() - began;
    if (elapsed < duration) byId(id).animate(keyframes, { duration }).currentTime = elapsed;
    else walks.delete(id);
  }
}

function give(symbol, source, seat, delay) {
  const hands = [`#standing-${seat}`, `#player-${seat} .goods`];
  const target = hands.map((each) => document.querySelector(each)).find((each) => each?.offsetWidth);
  const [from, to, size] = [centreOf(source), centreOf(target), 26];
  const there = `${to.x - from.x}px ${to.y - from.y}px`;
  const keyframes = [
    { opacity: 0, scale: 0.4, translate: "0 0" },
    { opacity: 1, scale: 1.15, translate: "0 -12px", offset: 0.25, easing: "ease-in" },
    { opacity: 1, scale: 0.8, translate: there, offset: 0.9 },
    { opacity: 0, scale: 0.5, translate: there },
  ];
  const box = { x: from.x - size / 2, y: from.y - size / 2, width: size, height: size };
  flash(icon(symbol), box, keyframes, { duration: FLIGHT, delay });
}

// The story's beats say where the fire went. What burnt is gone from the display, so it is shown again.
export function burn(story) {
  if (still()) return;
  story.querySelectorAll(".beat[data-house]").forEach((beat, index) => {
    const box = boxOf(byId(`house-${beat.dataset.house}`));
    const delay = (index + 0.5) * BEAT;
    if (beat.dataset.picture) {
      const picture = Object.assign(new Image(), { src: beat.dataset.picture, alt: "" });
      const bay = { ...box, y: box.y + box.height * 0.22, height: box.width };
      const charring = [{ filter: "none" }, { filter: "sepia(1) brightness(.3)", opacity: 1 }, { opacity: 0 }];
      flash(picture, bay, charring, { duration: 2 * BEAT, delay });
    }
    const tallest = beat.matches(".stopped") ? 0.6 : 1.25;
    const flicker = [0, 1, 0.85, 1, 0.8, 0].map((share, turn) => ({
      scale: share * tallest,
      rotate: turn % 2 ? "5deg" : "-5deg",
      transformOrigin: "50% 90%",
    }));
    flash(icon("iki-fire"), box, flicker, { duration: 2 * BEAT, delay });
  });
}

// To be called with each display.
export function actOut() {
  const { stop, cues } = byId("cues").dataset;
  const news = seen === null || still() ? [] : JSON.parse(cues).filter(({ at }) => at >= seen);
  const goods = news.flatMap((cue) => cue.icons ?? []).length;
  const interval = Math.min(110, LONGEST_SHOWER / goods);
  if (Number(stop) < seen) walks.clear(); // an undo, or a step back
  let delay = 0;
  for (const cue of news) {
    if ("walk" in cue) delay += walk(byId(`pawn-${cue.walk}`), cue.steps);
    if (cue.stir) byId(cue.stir).animate({ scale: [1, 1.18, 1] }, { duration: 420, delay });
    if (cue.fire && document.querySelector(".replaying")) burn(document.querySelector(".story"));
    for (const symbol of cue.icons ?? []) give(symbol, byId(cue.from), cue.give, (delay += interval));
  }
  walkOn();
  seen = Number(stop);
  stood = new Map([...document.querySelectorAll(".pawn")].map((pawn) => [pawn.id, Number(pawn.dataset.at)]));
}
