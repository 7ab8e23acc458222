// The icons of panels and of the board, which a page loads only once it is used.
import { drawing, PATHS } from './icons.js';

const TOOL_PATHS = {
  ...PATHS,
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  image: 'M2.5 3h11v10h-11zM2.5 11l3.5-3.5 5.5 5.5M10.5 6.3v.01',
  camera: 'M2 5h2.7l1.2-2h4.2l1.2 2H14v8H2zM8 6.7a2 2 0 1 0 .01 0',
  spacing: 'M2.5 3v10M13.5 3v10M5.5 8h5',
  area: 'M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3',
  spot: 'M8 3a5 5 0 1 0 .01 0M8 7.6a.4.4 0 1 0 .01 0',
  page: 'M2.5 3h11v10h-11zM2.5 6h11',
  back: 'M5.5 3.5l-3 3 3 3M2.5 6.5H10a3.2 3.2 0 0 1 0 6.5H7',
  plus: 'M8 3v10M3 8h10',
  down: 'M8 3v9.5M4 8.5l4 4 4-4',
  next: 'M6.5 4.5L10 8l-3.5 3.5',
  outward: 'M4.5 11.5l7-7M6 4.5h5.5V10',
  code: 'M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5',
  download: 'M8 2.5V10M5 7l3 3 3-3M2.5 11v2.5h11V11',
  upload: 'M8 10V2.5M5 5.5l3-3 3 3M2.5 11v2.5h11V11',
  sliders: 'M2 5h7M13 5h1M2 11h1M7 11h7M11 3a2 2 0 1 0 .01 0M5 9a2 2 0 1 0 .01 0',
  sides: 'M5.5 2.5h5M5.5 13.5h5M2.5 5.5v5M13.5 5.5v5',
  copy: 'M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3',
  close: 'M4 4l8 8M12 4l-8 8',
};

/** @typedef {keyof typeof TOOL_PATHS} ToolIconName */

/** @param {ToolIconName} name */
export const toolIcon = (name) => drawing(TOOL_PATHS[name]);
