const SVG = 'http://www.w3.org/2000/svg';

// Strokes on a 16 by 16 grid.
const PATHS = {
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
  list: 'M6 4h7.5M6 8h7.5M6 12h7.5M2.5 4h.01M2.5 8h.01M2.5 12h.01',
  grip: 'M6 4h.01M6 8h.01M6 12h.01M10 4h.01M10 8h.01M10 12h.01',
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  image: 'M2.5 3h11v10h-11zM2.5 11l3.5-3.5 5.5 5.5M10.5 6.3v.01',
  camera: 'M2 5h2.7l1.2-2h4.2l1.2 2H14v8H2zM8 6.7a2 2 0 1 0 .01 0',
  spacing: 'M2.5 3v10M13.5 3v10M5.5 8h5',
  plus: 'M8 3v10M3 8h10',
  down: 'M8 3v9.5M4 8.5l4 4 4-4',
  outward: 'M4.5 11.5l7-7M6 4.5h5.5V10',
  code: 'M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5',
  download: 'M8 2.5V10M5 7l3 3 3-3M2.5 11v2.5h11V11',
  upload: 'M8 10V2.5M5 5.5l3-3 3 3M2.5 11v2.5h11V11',
  sliders: 'M2 5h7M13 5h1M2 11h1M7 11h7M11 3a2 2 0 1 0 .01 0M5 9a2 2 0 1 0 .01 0',
  close: 'M4 4l8 8M12 4l-8 8',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
