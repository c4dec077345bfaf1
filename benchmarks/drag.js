// Watches a page from inside: its inputs, and each frame that paints the marker somewhere new.
({ marker, input }) => {
  const log = (window.log = { inputs: [], paints: [] });
  const note = ({ timeStamp, clientX, clientY }) => log.inputs.push([timeStamp, clientX, clientY]);
  addEventListener(input, note, true);
  let last;
  const tick = () => {
    const box = document.querySelector(marker)?.getBoundingClientRect();
    const at = box ? [box.x + box.width / 2, box.y + box.height / 2, Math.round(10 * box.width)] : last;
    if (last && String(at) !== String(last)) {
      // A message posted now is delivered once this frame has been painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => log.paints.push([performance.now(), at[0], at[1]]);
      port2.postMessage(null);
    }
    last = at;
    requestAnimationFrame(tick);
  };
  tick();
}
