// Watches a page from inside: its inputs, and each frame that paints the marker somewhere new.
({ marker, input }) => {
  const log = (window.log = { inputs: [], paints: [] });
  const note = ({ timeStamp, clientX, clientY }) => log.inputs.push([timeStamp, clientX, clientY]);
  addEventListener(input, note, true);
  // A message posted during a frame is delivered once that frame has been painted.
  const { port1, port2 } = new MessageChannel();
  const shown = [];
  port1.onmessage = () => log.paints.push([performance.now(), ...shown.shift()]);
  let last, node;
  const tick = () => {
    if (!node?.isConnected || !node.matches(marker)) node = document.querySelector(marker);
    const box = node?.getBoundingClientRect();
    const at = box ? [box.x + box.width / 2, box.y + box.height / 2, Math.round(10 * box.width)] : last;
    if (last && String(at) !== String(last)) {
      shown.push(at.slice(0, 2));
      port2.postMessage(null);
    }
    last = at;
    requestAnimationFrame(tick);
  };
  tick();
}
