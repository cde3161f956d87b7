// One click or tap has one effect: the second of a pair does nothing, whatever is under it by then.
import { CONTROL, meaningOf } from "./controls.js";
import { cover, isCovered } from "./covers.js";

// How far the second of a pair may land from the first, in pixels.
const MOUSE_REACH = 10;
const FINGER_REACH = 30;
const STORED = "latest click";

let liftCover = () => {};
// The press that the next click will end.
let press = null;

function guard({ x, y, reach }, since, cursor) {
  liftCover();
  liftCover = cover({ left: x - reach, top: y - reach, right: x + reach, bottom: y + reach }, since, cursor);
}

// The second click may land on the next page, so the first is left for it in the tab's storage.
function remember(event, pointerType) {
  const spot = { x: event.clientX, y: event.clientY, reach: pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH };
  guard(spot, event.timeStamp, getComputedStyle(event.target).cursor);
  try {
    sessionStorage.setItem(STORED, JSON.stringify({ ...spot, at: Date.now() - performance.now() + event.timeStamp }));
  } catch {
    // Storage that is switched off must not stop the click.
  }
}

function recall() {
  try {
    const { at, ...spot } = JSON.parse(sessionStorage.getItem(STORED));
    const age = Math.max(0, Date.now() - at);
    guard(spot, performance.now() - age);
  } catch {
    // No click led here.
  }
}

// Other listeners on the window still run, and drivers learn from theirs that the press missed.
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

function onPointerDown(event) {
  press = { isVoid: isCovered(event), pointerType: event.pointerType, target: event.target, meaning: meaningOf(event.target) };
  if (press.isVoid) swallow(event);
}

function onClick(event) {
  // A click by a key or a script has no count.
  if (!event.detail) return;
  // A label passes its click on to its field.
  const passedOn = !press && event.target.labels?.length;
  if (passedOn) return;
  const { isVoid, pointerType, target, meaning } = press ?? { isVoid: isCovered(event), target: event.target };
  press = null;
  const repeats = event.target.closest("[data-repeats]");
  // A board's script may listen anywhere on its board.
  const acts = !repeats && event.target.closest(`${CONTROL}, .board`);
  // The system's limit for a double click may be longer than ours.
  const isSecond = acts && pointerType === "mouse" && event.detail === 2;
  const changedMidPress = !target.isConnected && meaning !== meaningOf(event.target);
  if (isVoid || isSecond || changedMidPress) swallow(event);
  if (isVoid || acts) remember(event, pointerType);
  else liftCover();
}

export function guardClicks() {
  recall();
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("pointercancel", () => (press = null), true);
  addEventListener("click", onClick, true);
  // Until now site.css has covered the whole page.
  document.documentElement.classList.add("guarded");
}
