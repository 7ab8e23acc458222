// While values are tried, the page is not as its code makes it, and nothing may take it for that.

/** @type {{show: (isShown: boolean) => void} | null} */
let current = null;
let readers = 0;

/** Nor while it is held. */
export const holds = new Set();

export const isTrying = () => current !== null;

export const isTrialShown = () => current !== null && readers === 0;

/** @param {typeof current} trial */
export function noteTrial(trial) {
  current = trial;
}

/** Takes the tried values off the page, until the result is called. */
export function setTrialAside() {
  if (readers++ === 0) current?.show(false);
  let isOver = false;
  return () => {
    if (!isOver && --readers === 0) current?.show(true);
    isOver = true;
  };
}
