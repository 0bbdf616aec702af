// A chapter's link seeks the player, and an address that ends in #t=90 opens at that second.
const player = document.querySelector(".player");
const links = [...document.querySelectorAll(".chapters a")];

for (const link of links) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    history.replaceState(null, "", link.hash);
    player.currentTime = Number(link.dataset.second);
    player.play().catch(() => {}); // Pausing straight away rejects it.
  });
}

player.addEventListener("timeupdate", () => {
  const current = links.findLast((link) => Number(link.dataset.second) <= player.currentTime + 0.05);
  for (const link of links) link.ariaCurrent = link === current ? "true" : null;
});

const asked = /^#t=(\d{1,6})$/.exec(location.hash);
if (asked) player.currentTime = Number(asked[1]);
