// Keeps a player in the queue through the page's socket. A browser may slow a hidden tab's polls to
// one a minute, and the server can tell from the socket that the page has not been closed.

import { socket } from "./socket.js";

const id = Number(document.querySelector("[data-search]").dataset.search);

socket.on("pong", () => socket.tell({ type: "search", id }));
