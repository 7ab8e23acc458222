import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Below the ports that the system hands to whoever asks for any. */
const RANGE = [20_000, 32_000];

/**
 * A port that stays free while a server starts or restarts on it. The UDP port of that number is held until this
 * process ends, which keeps other tests away.
 */
export async function reservePort() {
  for (;;) {
    const port = randomInt(...RANGE);
    const claim = createSocket('udp4').unref();
    const probe = createServer();
    try {
      await once(claim.bind(port, '127.0.0.1'), 'listening');
      await once(probe.listen(port, '127.0.0.1'), 'listening');
      await once(probe.close(), 'close');
      return port;
    } catch (error) {
      claim.close();
      if (error.code !== 'EADDRINUSE') throw error;
    }
  }
}
