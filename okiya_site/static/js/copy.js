// <button data-copy="ID"> copies that input's text.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain HTTP on a home network has no clipboard API.
    if (!document.execCommand("copy")) return;
  }
  button.textContent = button.dataset.done;
});
