// Watches a page from inside: the screen's frames, the inputs, and when each change is painted.
({ watched, marker, input }) => {
  const log = (window.log = { ticks: [], inputs: [], paints: [] });
  const note = ({ timeStamp, clientX, clientY }) => log.inputs.push([timeStamp, clientX, clientY]);
  addEventListener(input, note, true);
  let changed = false;
  const everything = { subtree: true, attributeFilter: ["d", "transform"], childList: true };
  new MutationObserver(() => (changed = true)).observe(document.querySelector(watched), everything);

  const tick = (time) => {
    log.ticks.push(time);
    if (changed) {
      const box = marker ? document.querySelector(marker).getBoundingClientRect() : null;
      const at = box ? [box.x + box.width / 2, box.y + box.height / 2] : [];
      // A message posted now is delivered once this frame has been painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => log.paints.push([performance.now(), ...at]);
      port2.postMessage(null);
    }
    changed = false;
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}
