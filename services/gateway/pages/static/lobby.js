import { showRegions } from "./regions.js";
import { coveringShifts } from "./shifts.js";

async function refresh() {
  const response = await fetch("/").catch(() => null);
  if (!response?.ok) return;
  const html = await response.text();
  document.title = coveringShifts(() => showRegions(html)).title;
}

setInterval(refresh, 10_000);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
