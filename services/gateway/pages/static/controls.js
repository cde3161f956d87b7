// What can be pressed on a page, and what pressing it means.
export const CONTROL = "a[href], button, summary, label, [type=checkbox], [type=radio], [role=button], [data-option]";

// The same for a control and its copy in a later drawing. A prompt counts by its text, since its id may change.
export function meaningOf(element) {
  const control = element.closest?.(CONTROL);
  if (!control) return null;
  const { prompt, option, post, body, order, shortcut } = control.dataset;
  const form = prompt ? document.querySelector(`form[data-asks="${prompt}"]`) : control.closest(".ask");
  const question = form?.querySelector("h2")?.textContent;
  const name = option ?? post ?? order ?? control.getAttribute("href") ?? control.ariaLabel ?? control.textContent;
  return JSON.stringify([question, name, body, Boolean(shortcut)]);
}
