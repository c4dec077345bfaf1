// What every picture page offers: adding its view to the talk, its link, and files of it.
import { copy, save } from "./files.js";
import { addToTalk } from "./talks.js";

export function offerSharing({ root, session, notices, on }) {
  const bar = root.appendChild(document.createElement("div"));
  bar.className = "sharing buttons";
  bar.innerHTML = `<button type="button" data-share="talk">Add to talk</button>
    <details class="menu"><summary>Share</summary><div class="sheet">
      <button type="button" data-share="link">Copy the link</button>
      <button type="button" data-name="download" data-text="view">Save as one HTML file</button>
    </div></details>`;

  on(root, "click", async ({ target }) => {
    const { share } = target.dataset;
    if (!share) return;
    await session.settled();
    if (share === "link") return copy(new URL(`?${session.link}`, location.href).href, notices);
    if (share === "talk") return addToTalk(session, notices);
    const canvas = target.closest(".picture").querySelector("[data-figure]");
    save(`${canvas.dataset.figure}.${share}`, await canvas.figure.image(share));
  });
}
