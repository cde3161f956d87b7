// A fleet, a technology, a blueprint or a law begins its order, without the way through the menu.
function begin(event) {
  const shortcut = event.target.closest?.(".campaign [data-shortcut]")?.dataset.shortcut;
  if (!shortcut) return;
  event.preventDefault();
  document.dispatchEvent(new CustomEvent("starledger:answer", { detail: JSON.parse(shortcut) }));
}

document.addEventListener("click", begin);
document.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && begin(event));
