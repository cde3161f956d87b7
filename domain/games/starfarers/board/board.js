// One click picks a ship or flies it, and pointing at a place shows the way there.
function showRoute({ target }) {
  const route = [];
  let stop = target.closest?.("[data-via]");
  if (stop) route.push(stop.dataset.xy);
  while (stop) {
    route.push(stop.dataset.via);
    stop = document.querySelector(`[data-xy="${stop.dataset.via}"]`);
  }
  document.querySelector(".starfarers .route")?.setAttribute("points", route.join(" "));
}

document.addEventListener("pointerover", showRoute);
document.addEventListener("focusin", showRoute);
document.addEventListener("click", ({ target }) => {
  const { prompt, option } = target.closest("[data-at-once]")?.dataset ?? {};
  if (prompt) document.dispatchEvent(new CustomEvent("starledger:answer", { detail: { prompt, answers: [[option]] } }));
});

// An enlarged board stays where it was scrolled to.
let scrolled = 0;
document.addEventListener("scroll", ({ target }) => target.matches?.(".window") && (scrolled = target.scrollLeft), true);
document.addEventListener("starledger:drawn", () => document.querySelector(".starfarers .window")?.scrollTo(scrolled, 0));
