// Starting a worker that can reach neither the page, nor its storage, nor the network.
//
// The worker is started by a sandboxed frame, and inherits that frame's opaque origin and its policy.
// The frame alone would not do: a window can navigate, and no policy covers its WebRTC.

/**
 * All that runs in the frame.
 * @type {(event: MessageEvent) => void}
 */
const startWorker = ({ data, ports }) => {
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.onmessage = () => worker.postMessage(0, [ports[0]]);
  worker.onerror = () => ports[0].postMessage({ fault: { verdict: "unjudged", message: "this browser cannot start a worker" } });
};

/** @type {(script: string) => Isolated} */
// biome-ignore lint/correctness/noUnusedVariables: each page uses it
const isolate = (script) => {
  const { port1: port, port2: workersPort } = new MessageChannel();
  const policy = "default-src 'none';script-src 'unsafe-inline' 'unsafe-eval' blob:";
  const frame = document.createElement("iframe");
  // Chromium runs the worker of a hidden frame at half speed, so this one is only transparent.
  frame.style.cssText = "position:fixed;top:0;left:0;width:1px;height:1px;opacity:0";
  frame.inert = true;
  frame.sandbox = "allow-scripts";
  frame.srcdoc = `<meta http-equiv=Content-Security-Policy content="${policy}"><script>onmessage=${startWorker}\x3c/script>`;
  frame.onload = () => frame.contentWindow?.postMessage(script, "*", [workersPort]);
  document.body.append(frame);
  return {
    port,
    ask: (message) =>
      new Promise((resolve) => {
        port.onmessage = (event) => resolve(event.data);
        port.postMessage(message);
      }),
    stop() {
      port.onmessage = null;
      frame.remove();
    },
  };
};
