// Keeping the quick worker such that it can be stopped.
//
// Once Chromium has compiled a loop that calls one of these built-ins, that loop may no longer heed
// an order to stop. A call through a proxy does heed it.

Array.prototype.fill = new Proxy(Array.prototype.fill, {});
Number.prototype.toString = new Proxy(Number.prototype.toString, {});
globals.Array = new Proxy(Array, {});

// Whatever else a loop calls, this is how it most likely fills the memory.
Array.prototype.push = new Proxy(Array.prototype.push, {});
