import { setTimeout as pause } from 'node:timers/promises';

/** Generous, since tests share the processor, and one that passes never waits this long. */
export const PATIENCE_MS = 45_000;

/** Waits for a condition that no event announces, such as a file going away, and returns its value. */
export async function until(description, condition) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const value = await condition();
    if (value) return value;
    await pause(25);
  }
  throw new Error(`Timed out waiting until ${description}`);
}
