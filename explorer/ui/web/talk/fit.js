// A scene of words shrinks its type until it is whole, on a projector, in its preview and in a file.

/** @type {WeakSet<Element>} */
const watched = new WeakSet();

/** @param {HTMLElement} scene */
function fit(scene) {
  scene.style.removeProperty("font-size");
  for (let size = 0.93; scene.matches(".words") && scene.scrollHeight > scene.clientHeight && size > 0.1; size *= 0.93) {
    scene.style.fontSize = `${size}em`;
  }
}

/** @param {HTMLElement} scene */
export function fitWords(scene) {
  fit(scene);
  if (watched.has(scene) || !scene.parentElement) return;
  watched.add(scene);
  new ResizeObserver(() => scene.isConnected && fit(scene)).observe(scene.parentElement);
}
