// Draws one frame on the felt. The School counts in big blinds, so its tables do too.
import { drawTable } from "../broadcast/js/table.js";

document.documentElement.toggleAttribute("data-big-blinds", true);
drawTable(document.querySelector("[data-still]"), JSON.parse(document.getElementById("still").textContent));
