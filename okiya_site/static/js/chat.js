// Echoes a new line of the chat that is out of sight.

const lines = document.getElementById("lines");
const whisper = document.getElementById("whisper");
const lastOfTheirs = () => [...document.querySelectorAll("#lines .theirs")].at(-1);
let heard = lastOfTheirs()?.id;
let timer;

lines?.addEventListener("htmx:afterSwap", () => {
  const line = lastOfTheirs();
  if (!line || line.id === heard) return;
  heard = line.id;
  document.getElementById("spoken").textContent = line.textContent;
  if (document.getElementById("chat").open && line.getBoundingClientRect().bottom < innerHeight) return;
  whisper.textContent = line.textContent;
  whisper.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (whisper.hidden = true), 5000);
});
