// A page looks different at another width, so looks are compared only at about the width of the pick.

/** @param {{viewport: string}} annotation */
export const isThisWidth = ({ viewport }) =>
  Math.floor(Number.parseInt(viewport, 10) / 100) === Math.floor(innerWidth / 100);
