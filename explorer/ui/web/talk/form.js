// Keeps what is typed or pressed in a scene's form from reaching a different scene.

// These change which scene the form is of.
const SELECTING = ["scene", "talk", "move", "delete", "copy", "new", "words"].map((name) => `[data-name=${name}]`);

/**
 * Takes the form's fields away, with any typing in them, because their scene has gone.
 * @param {HTMLElement} root
 */
export function dropForm(root) {
  for (const field of root.querySelectorAll(".form :is(textarea, input)")) {
    // Losing the focus sends what a field holds, if it has a name.
    field.removeAttribute("data-name");
    field.replaceWith("");
  }
}

/**
 * @param {object} view
 * @param {HTMLElement} view.root
 * @param {{connection: {state?: string}, settled(): Promise<void>}} view.session
 * @param {(target: EventTarget, type: string, handler: (event: any) => void, capture?: boolean) => void} view.on
 */
export function guardForm({ root, session, on }) {
  /** @param {boolean} locked */
  const lock = (locked) => {
    for (const field of root.querySelectorAll(".form :is(textarea, input)")) field.toggleAttribute("readonly", locked);
  };
  on(root, "click", async (event) => {
    if (!event.target.closest([...SELECTING, "[data-undo]"].join())) return;
    // As in the presenter, a press that could not be seen to do anything does nothing.
    if (session.connection.state === "lost") return event.stopImmediatePropagation();
    // Until its frame comes, the form still shows the last scene's words.
    lock(true);
    await new Promise((resolve) => setTimeout(resolve));
    await session.settled();
    lock(false);
  }, true);
}
