const SVG = 'http://www.w3.org/2000/svg';

/** Those of the toolbar and the markers, which every page loads. */
export const PATHS = {
  annotate: 'M2.5 13.5V8A5.5 5.5 0 1 1 8 13.5zM8 5.8v4.4M5.8 8h4.4',
  pencil: 'M3 13l.7-3.2 7-7 2.5 2.5-7 7z',
  arrow: 'M8 13V3.5M4 7.5l4-4 4 4',
  progress: 'M8 3a5 5 0 1 1-5 5',
  eye: 'M1.5 8Q4 3.5 8 3.5T14.5 8Q12 12.5 8 12.5T1.5 8zM8 7.2a.8.8 0 1 0 .01 0',
  check: 'M3.5 8.5l3 3 6-7',
  dash: 'M4 8h8',
  clock: 'M8 2.5a5.5 5.5 0 1 0 .01 0M8 5.5V8l1.8 1.2',
  question: 'M5.3 5.8a2.7 2.7 0 1 1 4 2.4C8.4 8.7 8 9.2 8 10M8 13v.01',
  pause: 'M5.5 4v8M10.5 4v8',
  alert: 'M8 3v6.5M8 13v.01',
  list: 'M6 4h7.5M6 8h7.5M6 12h7.5M2.5 4h.01M2.5 8h.01M2.5 12h.01',
  grip: 'M6 4h.01M6 8h.01M6 12h.01M10 4h.01M10 8h.01M10 12h.01',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) => drawing(PATHS[name]);

/** @param {string} strokes On a 16 by 16 grid. */
export function drawing(strokes) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', strokes);
  return svg;
}
