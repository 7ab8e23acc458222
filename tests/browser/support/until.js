import { setTimeout as pause } from 'node:timers/promises';

export const PATIENCE_MS = 15_000;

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
