// Fills in the odds. They come by a request of their own, so that drawing the table never waits for them.
const answers = new Map();

async function fetchOdds(question) {
  const response = await fetch("/api/odds", { method: "POST", headers: { "Content-Type": "application/json" }, body: question });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response.json();
}

function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

async function show(element) {
  const question = element.dataset.odds;
  const basis = element.querySelector("[data-basis]");
  if (!answers.has(question)) answers.set(question, fetchOdds(question));
  try {
    const odds = await answers.get(question);
    let x = 0;
    for (const bar of element.querySelectorAll("[data-bar]")) {
      const share = odds[bar.dataset.bar];
      bar.setAttribute("x", x);
      bar.setAttribute("width", share);
      element.querySelector(`[data-share=${bar.dataset.bar}]`).textContent = percent(share);
      x += share;
    }
    const widest = Math.max(...Object.values(odds.intervals ?? {}).map(([low, high]) => high - low));
    basis.textContent = `on doctrine, ${odds.exact ? "exact" : `estimated to ±${(50 * widest).toFixed(1)}%`}`;
  } catch {
    answers.delete(question);
    basis.textContent = "not available just now";
  }
}

const showAll = () => document.querySelectorAll("[data-odds]").forEach(show);
document.addEventListener("starledger:drawn", showAll);
showAll();
