// Puts the viewer's own time beside each of the station's, where the two differ.
const guide = document.querySelector(".guide");
const format = (options) => new Intl.DateTimeFormat(undefined, options).format;
const [day, clock] = [{ weekday: "short" }, { hour: "numeric", minute: "2-digit" }];
const [yourDay, yourClock] = [day, clock].map(format);
const [homeDay, homeClock] = [day, clock].map((options) => format({ ...options, timeZone: guide.dataset.home }));

function addYourTimes() {
  for (const time of guide.querySelectorAll(".times time")) {
    const at = new Date(time.dateTime);
    const otherDay = yourDay(at) !== homeDay(at);
    if (otherDay || yourClock(at) !== homeClock(at)) {
      time.nextElementSibling.textContent = `${otherDay ? `${yourDay(at)} ` : ""}${yourClock(at)}`;
    }
  }
  if (guide.querySelector(".yours:not(:empty)")) {
    const place = Intl.DateTimeFormat().resolvedOptions().timeZone.split("/").at(-1).replaceAll("_", " ");
    const yours = Object.assign(document.createElement("b"), { textContent: `yours in ${place}` });
    guide.querySelector(".your-zone")?.replaceChildren(", with ", yours);
  }
}

addYourTimes();
document.addEventListener("htmx:afterSwap", addYourTimes);

// A page that has lost the server no longer knows that anything is live.
for (const trouble of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(trouble, () => guide.querySelectorAll('[data-status="live"]').forEach((mark) => mark.remove()));
}
