// Unseen sheets over the parts of the screen where a click would be a mistake for a moment.
// They keep hover effects and automated drivers off as well, so that a driver waits instead of losing its click.

// As long as the usual limit for a double click.
export const GUARD_MILLISECONDS = 500;

const covers = new Set();

// `since` is on the clock of `event.timeStamp`. Returns a function that lifts the cover early.
export function cover({ left, top, right, bottom }, since, cursor = "") {
  const sheet = document.createElement("div");
  sheet.className = "cover";
  Object.assign(sheet.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px`, cursor });
  document.body.append(sheet);
  const placed = { left, top, right, bottom, until: since + GUARD_MILLISECONDS };
  covers.add(placed);
  setTimeout(() => sheet.remove(), placed.until - performance.now());
  return () => {
    covers.delete(placed);
    sheet.remove();
  };
}

// A busy page gets a press late, so what counts is when it was made, not whether the sheet is still there.
export function isCovered({ clientX, clientY, timeStamp }) {
  for (const placed of covers) if (placed.until <= timeStamp) covers.delete(placed);
  return [...covers].some(({ left, top, right, bottom }) => left <= clientX && clientX < right && top <= clientY && clientY < bottom);
}
