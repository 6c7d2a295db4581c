// Until the number of players is chosen by hand, it follows the choice of opponents: the fewest against
// a bot, and with people the largest table, which can start with any number.

const form = document.querySelector(".new-match");
const sizes = [...form.querySelectorAll("[name=seats]")];
let isChosen = new URLSearchParams(location.search).has("seats") || form.querySelector(".errorlist, .error") !== null;

form.addEventListener("click", ({ target }) => (isChosen ||= target.name === "seats"));

// On "input", so that whatever listens for "change" finds the new number.
form.addEventListener("input", ({ target }) => {
  if (target.name === "against" && !isChosen) sizes.at(target.value === "bot" ? 0 : -1).checked = true;
});
