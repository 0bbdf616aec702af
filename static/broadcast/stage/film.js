// The stage as a look for the renderer.
import { openStage } from "./stage.js";

window.look = {
  async load(edit, { extras, draft }) {
    Object.assign(this, await openStage(document.querySelector(".studio"), edit, extras, { draft }));
  },
};
