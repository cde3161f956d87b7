// An enlarged map stays where it was scrolled to when the board is drawn anew. This runs before board.js, which may move it on.
let panned = [0, 0];

document.addEventListener("scroll", ({ target }) => target.matches?.(".zoom + .window") && (panned = [target.scrollLeft, target.scrollTop]), true);
document.addEventListener("starledger:drawn", () => document.querySelector(".zoom + .window")?.scrollTo(...panned));
