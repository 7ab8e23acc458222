// Loaded into a dev server under test: a request that names a peer appears to come from there, and ends its connection.
require('node:diagnostics_channel').subscribe('http.server.request.start', ({ request, response, socket }) => {
  const value = request.headers['x-simulated-peer'];
  if (!value) return;
  Object.defineProperty(socket, 'remoteAddress', { value });
  response.shouldKeepAlive = false;
});
