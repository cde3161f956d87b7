// The log and the chat. All that they show is set as text.
import { oneAtATime } from "./regions.js";
import { address, ask, match, report } from "./server.js";

const log = document.querySelector("[data-log]");
const chat = document.querySelector("[data-chat]");
let heard = null;

function append(list, ...parts) {
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
  list.appendChild(document.createElement("li")).append(...parts);
  if (following) list.scrollTop = list.scrollHeight;
}

export function tell(event) {
  for (const line of event.log) append(log, line);
}

export const hear = oneAtATime(async () => {
  const lines = JSON.parse(await ask(address(`/api/matches/${match}/chat`, heard ? { after: heard } : {})));
  for (const { number, name, text } of lines) {
    const speaker = document.createElement("b");
    speaker.appendChild(document.createElement("bdi")).textContent = name;
    append(chat, speaker, `: ${text}`);
    heard = number;
  }
});

document.querySelector("[data-say]")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const input = event.target.elements.text;
  const text = input.value;
  input.value = "";
  try {
    await ask(`/api/matches/${match}/chat`, { text });
    await hear();
  } catch (error) {
    input.value ||= text;
    report(error);
  }
});
log.scrollTop = log.scrollHeight;
