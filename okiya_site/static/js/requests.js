// Requests that are made in the background, by htmx or by a script, and what is said when one fails.
//
// A failed htmx request swaps nothing in, and fires `okiya:failed` on its target, so that a script
// can take back whatever it drew ahead of the answer.

const PATIENCE = 15000;
const BLIP = 5000; // lists that refresh themselves may fail for this long before it is mentioned
const SHOWN_FOR = 8000;
const notice = document.getElementById("failure");

let failingSince = null;
let hideTimer;

// `kind` names one of the sentences in parts/failure.html.
class Failure extends Error {
  constructor(kind) {
    super(notice.dataset[kind]);
    this.kind = kind;
    // The other kinds last until the player logs in or reloads.
    this.isTemporary = kind === "unanswered" || kind === "broken";
  }
}

function failureOf(status, url) {
  if (!status) return new Failure("unanswered");
  if (status >= 500 || status === 429) return new Failure("broken");
  if (status >= 400) return new Failure("outdated");
  const { login, signup } = notice.dataset;
  return [login, signup].includes(new URL(url).pathname) ? new Failure("loggedOut") : null;
}

export function showFailure(failure, words = failure.message) {
  notice.dataset.kind = failure.kind;
  notice.hidden = false;
  const text = notice.querySelector("span");
  if (text.textContent !== words) text.textContent = words;
  clearTimeout(hideTimer);
  if (failure.isTemporary) hideTimer = setTimeout(() => (notice.hidden = true), SHOWN_FOR);
}

notice.querySelector("[data-reload]").addEventListener("click", () => location.reload());
notice.querySelector("[data-close]").addEventListener("click", () => (notice.hidden = true));

const csrfToken = () => document.querySelector("[name=csrfmiddlewaretoken]")?.value;

// Throws a Failure unless the reply is good. With `fields` it is a post, which outlives the page.
export async function request(url, { fields, headers = { "HX-Request": "true" }, patience = PATIENCE } = {}) {
  const options = { headers: { ...headers, "X-CSRFToken": csrfToken() }, signal: AbortSignal.timeout(patience) };
  if (fields) Object.assign(options, { method: "POST", body: new URLSearchParams(fields), keepalive: true });
  let response, text;
  try {
    response = await fetch(url, options);
    text = await response.text();
  } catch {
    throw new Failure("unanswered");
  }
  const failure = failureOf(response.status, response.url);
  if (failure) throw failure;
  return { text, redirected: response.redirected };
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
  if (document.hidden) detail.headers["Page-Hidden"] = "true"; // nobody will have seen the answer
  detail.timeout ||= PATIENCE;
});

// On the request itself: htmx's own events are lost once the element that asked has been replaced.
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const wasAskedFor = ["click", "submit"].includes(requestConfig.triggeringEvent?.type);
  for (const outcome of ["load", "error", "timeout"]) {
    xhr.addEventListener(outcome, () => {
      const failure = failureOf(xhr.status, xhr.responseURL);
      if (failure) failed(failure, detail.target, wasAskedFor);
      else succeeded(wasAskedFor);
    });
  }
});

// htmx would take the login page for a good answer.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (failureOf(detail.xhr.status, detail.xhr.responseURL)) detail.shouldSwap = false;
});

function failed(failure, target, wasAskedFor) {
  htmx.trigger(target, "okiya:failed", { target });
  if (wasAskedFor || !failure.isTemporary) return showFailure(failure);
  failingSince ??= performance.now();
  // A match page has a warning of its own, which its socket keeps true.
  const isNews = performance.now() - failingSince > BLIP && !document.getElementById("offline");
  if (isNews) showFailure(failure, notice.dataset.behind);
}

function succeeded(wasAskedFor) {
  if (wasAskedFor || notice.querySelector("span").textContent === notice.dataset.behind) notice.hidden = true;
  failingSince = null;
}
