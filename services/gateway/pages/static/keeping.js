// What this browser keeps of a match: the commitment that it saw, its entropy, and its receipts.

export function randomHex() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function kept(match) {
  try {
    return { receipts: [], ...JSON.parse(localStorage.getItem(`match ${match}`)) };
  } catch {
    return { receipts: [] };
  }
}

export function keep(match, fields) {
  try {
    localStorage.setItem(`match ${match}`, JSON.stringify({ ...kept(match), ...fields }));
  } catch {
    // Storage that is full or switched off must not stop play.
  }
}

// Each receipt covers all that came before it, so the latest are enough.
const RECEIPTS = 100;

export function keepReceipt(match, receipt) {
  keep(match, { receipts: [...kept(match).receipts, receipt].slice(-RECEIPTS) });
}
