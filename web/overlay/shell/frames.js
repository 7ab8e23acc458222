import { pause } from './waiting.js';

const LONGEST_FRAME_MS = 500;

/** A tab that is hidden meanwhile draws none, and the comment that was just sent must not wait for its return. */
export const nextFrame = () => Promise.race([new Promise(requestAnimationFrame), pause(LONGEST_FRAME_MS)]);

/** A hidden tab paints nothing and its timers are slow, and an agent may be waiting for it. */
export const afterPaint = () => (document.hidden ? Promise.resolve() : nextFrame().then(() => pause(0)));
