// The live connection. It mends itself, and asks for all that it has missed.
import { address, match, pause, root } from "./server.js";

const CHECK_MILLISECONDS = 25_000;

export function connect(onFrame, onOpen) {
  const offline = document.querySelector("[data-offline]");
  let version = Number(root.dataset.version);
  let attempt = 0;
  let socket = null;

  function open() {
    const path = address(`/api/matches/${match}/live`, { after: version });
    socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}`);
    socket.onclose = drop;
    socket.onopen = () => {
      offline.hidden = true;
      onOpen();
    };
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.type === "event") version = frame.event.version;
      if (frame.type === "view") attempt = 0;
      onFrame(frame);
    };
  }

  async function drop() {
    if (!socket) return;
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    socket = null;
    offline.hidden = false;
    await pause(attempt++);
    open();
  }

  // A connection can die without a word, in a tunnel or while a phone sleeps.
  async function check() {
    const [asked, checked] = [version, socket];
    const url = address(`/api/matches/${match}/events`, { after: asked, limit: 1 });
    const page = await fetch(url, { signal: AbortSignal.timeout(8000) }).then((reply) => reply.json()).catch(() => null);
    await pause(3);
    if (checked === socket && (!page || (page.events?.length && version === asked))) drop();
  }

  open();
  setInterval(() => document.hidden || check(), CHECK_MILLISECONDS);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("offline", drop);
}
