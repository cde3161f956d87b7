// The table: makes moves, and keeps the page up to date.
import { focusFirstOption, forgetDrafts, startChoosing } from "./choosing.js";
import { connect } from "./connection.js";
import { keep, keepReceipt, kept, randomHex } from "./keeping.js";
import { strokeEnded } from "./keys.js";
import { oneAtATime, showRegions } from "./regions.js";
import { drawnSeat, isSeatLost, loadAnew } from "./reloading.js";
import { Refused, address, ask, complain, match, report, root } from "./server.js";
import { coveringShifts } from "./shifts.js";
import { hear, tell } from "./talk.js";
import "./tips.js";

const regions = () => address(`/matches/${match}/regions`, document.hidden ? { unseen: "" } : {});
const title = document.title;
// The steps of a move that have been previewed, but not sent. A long one outlasts the page.
const NO_RUN = { prompt: null, answers: [] };
let run = NO_RUN;
let shown = Number(root.dataset.version);
let byKeyboard = false;
// Whether the next drawing shows what the player has just done.
let expected = false;

function bodyOf({ prompt, answers }) {
  const [first, ...then] = answers.map((answer) => (Array.isArray(answer) ? { picks: answer } : { value: answer }));
  return { prompt, ...first, then };
}

function setRun(steps) {
  run = steps;
  keep(match, { run });
}

function endRun() {
  setRun(NO_RUN);
  forgetDrafts((name) => name.startsWith("step"));
}

async function drawing() {
  if (run.answers.length) {
    const html = await ask(regions(), bodyOf(run)).catch((error) => (error instanceof Refused ? "" : Promise.reject(error)));
    if (html) return html;
    endRun();
    complain("The table has changed, so your half-made move no longer fits.");
  }
  return ask(regions()).catch((error) => {
    // A private match is unknown to whoever has been signed out.
    if (error.status === 404) loadAnew();
    throw error;
  });
}

function draw(html) {
  if (expected) showRegions(html);
  else coveringShifts(() => showRegions(html));
  if (isSeatLost(drawnSeat())) loadAnew();
}

const refresh = oneAtATime(async () => {
  const asked = run;
  const html = await drawing();
  if (asked === run || !run.answers.length) draw(html);
});

async function whileBusy(work) {
  if (root.classList.contains("sending")) return;
  root.classList.add("sending");
  expected = true;
  try {
    await work().catch(report);
    await refresh().catch(report);
    expected = false;
    await strokeEnded();
  } finally {
    expected = false;
    root.classList.remove("sending");
  }
}

function answer(prompt, answers) {
  return whileBusy(async () => {
    const longer = { prompt: run.prompt ?? prompt, answers: [...run.answers, ...answers] };
    if (await ask(regions(), bodyOf(longer))) {
      setRun(longer);
      forgetDrafts((name) => name === `step ${run.answers.length}`);
      return;
    }
    endRun();
    const { receipt } = JSON.parse(await ask(`/api/matches/${match}/commands`, { id: randomHex(), ...bodyOf(longer) }));
    keepReceipt(match, receipt);
    forgetDrafts((name) => name === longer.prompt);
  });
}

function afterDrawing() {
  document.title = document.querySelector(".ask.yours") ? `● Your turn · ${title}` : title;
  if (byKeyboard && document.activeElement === document.body) focusFirstOption();
}

root.addEventListener("click", ({ target }) => {
  const { post, body, confirm: question, back } = target.closest("button")?.dataset ?? {};
  if (back !== undefined) {
    whileBusy(async () => setRun({ prompt: run.answers.length > 1 ? run.prompt : null, answers: run.answers.slice(0, -1) }));
  } else if (post && (!question || confirm(question))) {
    whileBusy(() => ask(`/api/matches/${match}/${post}`, JSON.parse(body ?? "{}")));
  }
});
root.addEventListener("change", async ({ target }) => {
  if (!target.dataset.order) return;
  const orders = [...root.querySelectorAll("[data-order]:checked")].map((box) => box.dataset.order);
  await ask(`/api/matches/${match}/orders`, { orders }).then(refresh).catch(report);
});
document.addEventListener("keydown", () => (byKeyboard = true));
document.addEventListener("pointerdown", () => (byKeyboard = false));
addEventListener("pageshow", ({ persisted }) => persisted && loadAnew());
document.addEventListener("starledger:drawn", afterDrawing);
document.addEventListener("starledger:answer", ({ detail }) => answer(detail.prompt, detail.answers));

// A previewed prompt's id changes whenever anyone else moves.
startChoosing((prompt) => (run.answers.length ? `step ${run.answers.length}` : prompt), answer);
afterDrawing();
const unsent = kept(match).run;
if (unsent && root.querySelector(`[data-asks="${CSS.escape(unsent.prompt)}"]`)) whileBusy(async () => setRun(unsent));
connect(
  (frame) => {
    if (frame.type === "event") tell(frame.event);
    if (frame.type === "chat") hear().catch(report);
    if (frame.type === "view" && frame.view.version > shown) {
      shown = frame.view.version;
      refresh().catch(report);
    }
  },
  () => hear().catch(report),
);
