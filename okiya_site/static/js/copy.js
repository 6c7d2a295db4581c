// <button data-copy="ID"> copies that input's text.

const CONFIRMED_FOR = 3000;

// Plain HTTP on a home network has no clipboard API.
function copyTheOldWay(text) {
  const put = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", put);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", put);
  return isCopied;
}

export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyTheOldWay(text)) return;
  }
  if (button.textContent === button.dataset.done) return;
  const label = [...button.childNodes];
  button.textContent = button.dataset.done;
  setTimeout(() => button.replaceChildren(...label), CONFIRMED_FOR);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]:not([data-share])");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  copy(input.value, button);
});
