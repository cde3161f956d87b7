// Loads the table anew when what the page holds is no longer true.
import { isFormSent } from "./forms.js";
import { keep } from "./keeping.js";
import { address, match, root } from "./server.js";

export function drawnSeat() {
  const marked = root.querySelector("[data-own-seat]");
  return marked && Number(marked.dataset.ownSeat);
}

const seat = drawnSeat();

// A spectator has no seat to lose.
export const isSeatLost = (seatNow) => seat !== null && seatNow !== seat;

export function loadAnew() {
  // The hand must go even if the server is slow to answer.
  root.hidden = true;
  // A form that is under way, such as Sign out, brings the next page itself.
  if (isFormSent()) return;
  // A reload would repeat the form whose refusal this page may be.
  location.replace(address(`/matches/${match}`));
}

// The store has lost commits, so a half-made move may belong to a position that no longer exists.
export function followStoreBack() {
  keep(match, { run: null });
  loadAnew();
}
