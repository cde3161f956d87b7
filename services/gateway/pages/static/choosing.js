// What the player has picked or typed so far. It lives here, not in the page, which is drawn anew at any time.
import { endStroke } from "./keys.js";

const drafts = new Map();
let nameOf = (prompt) => prompt;

const formOf = (prompt) => document.querySelector(`form[data-asks="${prompt}"]`);
const optionsOf = (prompt) => [...document.querySelectorAll(`[data-prompt="${prompt}"][data-option]`)];

function picksOf(prompt) {
  const offered = optionsOf(prompt).map((element) => element.dataset.option);
  return (drafts.get(nameOf(prompt)) ?? []).filter((pick) => offered.includes(pick));
}

function showPicks(form) {
  const { asks } = form.dataset;
  const [min, max, picks] = [Number(form.dataset.min), Number(form.dataset.max), picksOf(asks)];
  for (const element of optionsOf(asks)) {
    const place = picks.indexOf(element.dataset.option) + 1;
    element.setAttribute("aria-pressed", place > 0);
    element.dataset.mark = "ordered" in form.dataset ? place : "✓";
  }
  const bounds = min === max ? max : min ? `${min} to ${max}` : `up to ${max}`;
  form.querySelector("[data-count]").textContent = min === 1 && max === 1 ? "" : `${picks.length} of ${bounds}`;
  form.querySelector("[data-send]").disabled = picks.length < min;
}

function show() {
  for (const form of document.querySelectorAll("form[data-asks]")) {
    const typed = drafts.get(nameOf(form.dataset.asks));
    if (form.dataset.input === "pick") showPicks(form);
    else if (typeof typed === "string") form.querySelector("[data-value]").value = typed;
  }
}

function toggle(element) {
  const { prompt, option } = element.dataset;
  const picks = picksOf(prompt);
  // One pick too many replaces the oldest.
  const changed = picks.includes(option) ? picks.filter((pick) => pick !== option) : [...picks, option].slice(-formOf(prompt).dataset.max);
  drafts.set(nameOf(prompt), changed);
  show();
}

function onKey(event) {
  const element = event.target.closest("[data-option]");
  if (!element) return;
  const { prompt } = element.dataset;
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (step) {
    const options = optionsOf(prompt).filter((option) => option.getClientRects().length);
    options.at((options.indexOf(element) + step) % options.length).focus();
  } else if (event.key === "Enter" && element.ariaPressed === "true") {
    formOf(prompt).querySelector("[data-send]").click();
  } else if (event.key === "Enter" || event.key === " ") {
    toggle(element);
    // Enter picks, and Enter again confirms.
    if (event.key === "Enter") endStroke();
  } else return;
  event.preventDefault();
}

export function focusFirstOption() {
  const form = document.querySelector("form[data-asks].yours");
  if (form) (optionsOf(form.dataset.asks)[0] ?? form.querySelector("[data-value], [data-send]")).focus();
}

export function forgetDrafts(which) {
  for (const name of drafts.keys()) if (which(name)) drafts.delete(name);
}

// `naming` gives a prompt a name that holds while its id may change.
export function startChoosing(naming, onAnswer) {
  nameOf = naming;
  document.addEventListener("starledger:drawn", show);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", ({ target }) => target.closest("[data-option]") && toggle(target.closest("[data-option]")));
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-value]")) drafts.set(nameOf(target.form.dataset.asks), target.value);
  });
  document.addEventListener("submit", (event) => {
    const { asks, input } = event.target.dataset;
    if (!asks) return;
    event.preventDefault();
    const value = event.target.querySelector("[data-value]")?.value;
    onAnswer(asks, [input === "pick" ? picksOf(asks) : input === "number" ? Number(value) : value]);
  });
  show();
}
