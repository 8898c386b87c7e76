// Runs in anyone's page, before its own scripts.
(() => {
  // A page that saves its game must still start each one afresh, even if it saved as it was left.
  if (window === top) {
    localStorage.clear();
    sessionStorage.clear();
    window.name = "";
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API would be too late
    for (const cookie of document.cookie.split(";")) document.cookie = `${cookie};max-age=0;path=/`;
  }

  // A tab that no one sees gets no animation frames, so the driver asks for one after each click.
  /** @type {Map<number, FrameRequestCallback>} */
  const waiting = new Map();
  let lastId = 0;
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => {
    waiting.delete(id);
  };
  document.addEventListener("caddie-frame", () => {
    // A page may wait for the frame after next.
    for (let frames = 0; frames < 3; frames++) {
      for (const [id, callback] of [...waiting]) {
        if (waiting.delete(id)) callback(performance.now());
      }
    }
  });
})();
