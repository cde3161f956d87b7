// What every page does: guarding gestures, times, copying, confirming, and the entropy of a seat.
import { guardClicks } from "./clicks.js";
import { guardForms } from "./forms.js";
import { keep, kept, randomHex } from "./keeping.js";
import { guardKeys } from "./keys.js";
import { showTimes } from "./times.js";

guardClicks();
guardKeys();
guardForms();
showTimes();
setInterval(showTimes, 1000);

export async function copy(button, text) {
  await navigator.clipboard?.writeText(text).catch(() => {});
  const label = (button.dataset.label ??= button.textContent);
  // Without https there is no clipboard, and the reader must copy what is selected.
  button.textContent = navigator.clipboard ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (button.textContent = label), 1500);
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  target.previousElementSibling.select();
  copy(target, target.previousElementSibling.value);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  if (form.dataset.join) {
    const entropy = kept(form.dataset.join).entropy ?? randomHex();
    form.elements.entropy.value = entropy;
    keep(form.dataset.join, { entropy, commitment: form.elements.commitment.value });
  }
});
document.querySelector("form[data-at-once]")?.requestSubmit();

const zone = document.querySelector("[name=zone]");
if (zone && (!zone.value || (zone.value === "UTC" && zone.closest("[data-guess-zone]")))) {
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
document.querySelector("[aria-invalid]")?.focus();
