// Shows Markdown beside its box in the admin. The server renders it, so the preview is what readers get.

const PAUSE = 300; // in the typing, in milliseconds

for (const editor of document.querySelectorAll(".editor")) {
  const box = editor.querySelector("textarea");
  const preview = editor.querySelector(".preview");
  let timer, asking;

  async function show() {
    asking?.abort(); // or its answer might arrive after a newer one
    const { signal } = (asking = new AbortController());
    const html = await render(editor.dataset.previewsAt, box, signal).catch(() => null);
    if (signal.aborted) return;
    const shown = preview.querySelector(".markdown");
    if (html === null) shown.textContent = editor.dataset.failed;
    else shown.innerHTML = html;
  }

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, PAUSE);
  });
  preview.hidden = false;
  if (box.value) show();
}

async function render(address, box, signal) {
  const body = new URLSearchParams({ text: box.value, csrfmiddlewaretoken: box.form.csrfmiddlewaretoken.value });
  // A redirect leads to the login page.
  const response = await fetch(address, { method: "POST", body, signal, redirect: "error" });
  return response.ok ? response.text() : null;
}

// Choosing what kind of page this is fills in what usually goes with it.
document.querySelector("[data-usually-public]")?.addEventListener("change", ({ target: kind }) => {
  const { title, public: isPublic } = kind.form.elements;
  if (kind.value && !title.value) title.value = kind.selectedOptions[0].text;
  isPublic.checked = kind.dataset.usuallyPublic.split(" ").includes(kind.value);
});
