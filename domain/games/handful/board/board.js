// Where one option is picked, a click answers. Only what gives up a battle or a card for good is confirmed first.
const CONFIRMED = ["concede", "retreat"];

document.addEventListener("click", ({ target }) => {
  const { prompt, option } = target.closest("[data-option]")?.dataset ?? {};
  const { min, max, kind } = document.querySelector(`form[data-asks="${prompt}"]`)?.dataset ?? {};
  const givesUp = CONFIRMED.includes(option) && document.querySelectorAll(`[data-prompt="${prompt}"]`).length > 1;
  if (min === "1" && max === "1" && kind !== "remove" && !givesUp) {
    document.dispatchEvent(new CustomEvent("starledger:answer", { detail: { prompt, answers: [[option]] } }));
  }
});

// On a phone the question scrolls away, so it is fetched back once a step has been taken on the board below.
let asked = null;
document.addEventListener("starledger:drawn", () => {
  const form = document.querySelector("form.yours");
  const question = form && `${form.dataset.asks} ${form.querySelector("h2").textContent}`;
  if (form && question !== asked) {
    (form.dataset.kind === "to" ? document.querySelector(".handful .sky") : form)?.scrollIntoView({ block: "nearest" });
  }
  asked = question;
});
