// The offline page stands at the address that was asked for, and loads it once the site answers.

const ASK_EVERY = 5000;
const { probe, ownAddress } = document.body.dataset;

const retry = () => (location.pathname === ownAddress ? location.replace("/") : location.reload());

async function retryIfBack() {
  if (document.hidden) return;
  const response = await fetch(probe, { signal: AbortSignal.timeout(ASK_EVERY) }).catch(() => null);
  if (response?.ok) retry();
}

document.querySelector("button").addEventListener("click", retry);
setInterval(retryIfBack, ASK_EVERY);
addEventListener("online", retryIfBack);
document.addEventListener("visibilitychange", retryIfBack);
