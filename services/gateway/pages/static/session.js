// Leaves a page whose browser has been signed out, so that the next person does not find it open.
const { player, whoami } = document.documentElement.dataset;
const tabs = new BroadcastChannel("starledger sessions");

async function check() {
  if (!player) return;
  const response = await fetch(whoami).catch(() => null);
  if (response?.ok && (await response.text()) !== player) location.replace("/");
}

// A page that is nobody's may be the one that follows signing out, so it has the other tabs look.
if (!player) tabs.postMessage("look");
tabs.onmessage = check;
addEventListener("online", check);
addEventListener("pageshow", ({ persisted }) => persisted && check());
document.addEventListener("visibilitychange", () => document.hidden || check());

// A form that is drawn anew between two taps must still make only one account.
const signup = document.querySelector("[name=signup]")?.value;
document.addEventListener("starledger:drawn", () => {
  for (const input of document.querySelectorAll("[name=signup]")) input.value = signup ?? input.value;
});
