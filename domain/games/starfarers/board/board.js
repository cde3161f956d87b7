// Pointing at a place shows the way there.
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

// One click is enough for these. Saying yes to a trade takes two, since offers come and go under the pointer.
const AT_ONCE = ["act", "buy", "berth", "transporter", "spaceport", "partner", "propose", "ship", "move"];

function markOneClickOptions() {
  for (const { dataset: { asks, kind } } of document.querySelectorAll("form[data-asks]")) {
    const which = AT_ONCE.includes(kind) ? "[data-option]" : kind === "offer" ? "[data-option=decline]" : null;
    for (const option of which ? document.querySelectorAll(`[data-prompt="${asks}"]${which}`) : []) option.dataset.atOnce = "";
  }
}

document.addEventListener("click", ({ target }) => {
  const { prompt, option } = target.closest("[data-at-once]")?.dataset ?? {};
  if (prompt) document.dispatchEvent(new CustomEvent("starledger:answer", { detail: { prompt, answers: [[option]] } }));
});

// An enlarged board follows the ship that flies.
function followShip() {
  const frame = document.querySelector(".starfarers .window");
  const ship = frame?.querySelector(".flying")?.getBoundingClientRect();
  if (ship) frame.scrollBy(ship.x + ship.width / 2 - frame.getBoundingClientRect().x - frame.clientWidth / 2, 0);
}

document.addEventListener("toggle", ({ target }) => target.matches(".zoom") && followShip(), true);
document.addEventListener("starledger:drawn", followShip);
document.addEventListener("starledger:drawn", markOneClickOptions);
markOneClickOptions();
