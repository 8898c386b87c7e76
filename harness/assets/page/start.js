// The end of a page that has nothing to wait for.
$start();
