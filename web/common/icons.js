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
