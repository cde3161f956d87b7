import { showRegions } from "./regions.js";

async function refresh() {
  const response = await fetch("/").catch(() => null);
  if (response?.ok) document.title = showRegions(await response.text()).title;
}

setInterval(refresh, 10_000);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
