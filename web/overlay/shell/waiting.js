export const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A hidden tab paints nothing and its timers are slow, and an agent may be waiting for it. */
export const afterPaint = () => (document.hidden ? Promise.resolve() : nextFrame().then(() => pause(0)));
