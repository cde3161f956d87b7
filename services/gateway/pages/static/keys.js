// One stroke of Enter or Space has one effect, even if the key is held or struck twice.
import { CONTROL } from "./controls.js";
import { GUARD_MILLISECONDS } from "./covers.js";

// The latest stroke that could have acted. Any other input ends it.
let stroke = null;
let ended = Promise.resolve();
let release = () => {};

export function endStroke() {
  stroke = null;
  release();
}

// Settles when the key that is being struck may act again.
export async function strokeEnded() {
  let awaited;
  while (awaited !== ended) await (awaited = ended);
}

function begin(started) {
  const releaseEarlier = release;
  stroke = started;
  ended = new Promise((resolve) => {
    release = resolve;
    setTimeout(resolve, GUARD_MILLISECONDS);
  });
  releaseEarlier();
}

function acts({ key, target }) {
  if (target.closest("[data-repeats]")) return false;
  if (key === "Enter") return target.matches(`${CONTROL}, input`);
  return key === " " && target.matches(CONTROL) && !target.matches("a");
}

function isSecond({ key, target, timeStamp }) {
  if (stroke?.key !== key || timeStamp - stroke.at >= GUARD_MILLISECONDS) return false;
  // Whoever has moved the focus to another control that was already there means it.
  return target === stroke.target || !stroke.present.has(target);
}

function onKeyDown(event) {
  const { key, target, timeStamp } = event;
  if (!acts(event)) {
    if (key !== stroke?.key) endStroke();
  } else if (event.repeat || isSecond(event)) {
    event.preventDefault();
    event.stopPropagation();
    begin({ key, target, present: stroke?.present ?? new Set(), at: timeStamp });
  } else {
    begin({ key, target, present: new Set(document.querySelectorAll("*")), at: timeStamp });
  }
}

export function guardKeys() {
  addEventListener("keydown", onKeyDown, true);
  addEventListener("pointerdown", endStroke, true);
  addEventListener("input", (event) => event.inputType && endStroke(), true);
}
