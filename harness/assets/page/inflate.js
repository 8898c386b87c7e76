// The end of a page whose module is deflated. The board appears when the module is ready.

new Response(new Blob([$payload()]).stream().pipeThrough(new DecompressionStream("deflate-raw")))
  .arrayBuffer()
  .then(($bytes) => {
    $inflated = $bytes;
    $start();
  });
