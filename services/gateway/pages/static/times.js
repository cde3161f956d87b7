// Times in the reader's zone, and countdowns by the server's clock.
const ahead = Date.parse(document.documentElement.dataset.now) - Date.now();
const MOMENT = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };

function span(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return `${days} d ${hours} h`;
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function ago(seconds) {
  const unit = [["day", 86400], ["hour", 3600], ["minute", 60]].find(([, length]) => seconds >= length);
  return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / unit[1]), unit[0]) : "just now";
}

export function showTimes() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    const moment = new Date(time.dateTime);
    const left = Math.floor((moment - Date.now() - ahead) / 1000);
    const style = time.dataset.style;
    time.title ||= moment.toLocaleString(undefined, MOMENT);
    const text = style === "left" ? `${span(Math.max(0, left))} left` : style === "ago" ? ago(-left) : time.title;
    if (time.textContent !== text) time.textContent = text;
    time.classList.toggle("pressing", style === "left" && left < 30);
  }
}
