// Keeping a worker such that it can be stopped.
//
// Once Chromium has compiled a loop that calls one of these built-ins, that loop no longer heeds an
// order to stop. A call through a proxy does heed it.

Array.prototype.fill = new Proxy(Array.prototype.fill, {});
Number.prototype.toString = new Proxy(Number.prototype.toString, {});
