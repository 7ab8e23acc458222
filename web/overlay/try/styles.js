import { stylesheet } from '../../common/ui/dom.js';

export const tryStyles = stylesheet(`
.try-controls { display: grid; gap: 4px; padding-top: 4px; }
.try-row { display: flex; align-items: center; gap: 4px; min-width: 0; }
.try-row > span { flex: none; width: 50px; font-size: 11px; }
.try-field { position: relative; display: flex; flex: 1 1 0; align-items: center; gap: 4px; min-width: 0; height: 26px; padding-left: 6px;
  border-radius: 7px; background: var(--sunken); }
.try-field i { flex: none; font-size: 10px; font-style: normal; }
.try-field input:not(.well) { width: 100%; min-width: 0; height: 100%; padding: 0 2px 0 0; border: 0; outline: 0;
  background: none; color: var(--text); font: inherit; text-overflow: ellipsis; }
.try-field.tried { background: color-mix(in srgb, var(--accent) 14%, transparent); }
.try-field.tried input { color: var(--accent-text); font-weight: 600; }
.try-field:focus-within { box-shadow: inset 0 0 0 1.5px var(--accent-text); }
.try-field:has([aria-invalid=true]) { box-shadow: inset 0 0 0 1.5px var(--danger); }
.try-row .tool { height: 26px; }
.well { flex: none; width: 14px; height: 14px; padding: 0; border: 0; border-radius: 4px; cursor: pointer; appearance: none;
  background: linear-gradient(var(--colour) 0 0), repeating-conic-gradient(#8884 0 25%, #0000 0 50%) 0 0 / 7px 7px;
  box-shadow: inset 0 0 0 1px #8886; }
.try-field[data-property=color] .well { height: 18px; background: linear-gradient(var(--colour) 0 0) bottom / 100% 5px no-repeat;
  border-radius: 0; box-shadow: 0 1px #8886; }
.try-field .well + i { position: absolute; width: 14px; margin-top: -6px; text-align: center; pointer-events: none; }
.try-field[data-property=border-color] .well { border: 3px solid var(--colour); background: none;
  box-shadow: 0 0 0 1px #8886, inset 0 0 0 1px #8886; }
.well::-webkit-color-swatch { visibility: hidden; }
.well::-moz-color-swatch { visibility: hidden; }
.try-field input { scroll-margin-block: 6px 44px; }
.offered:has(button) { position: sticky; bottom: -3px; padding-block: 3px; background: var(--surface); }
.offered { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; min-height: 30px; }
.offered .well { width: 24px; height: 24px; border-radius: 6px; }
.offered .step { flex: 1 1 0; max-width: 56px; height: 24px; border-radius: 12px; box-shadow: inset 0 0 0 1px var(--line);
  color: var(--text); font: var(--mono); }
.offered .step:hover { background: var(--sunken); }
.offered [aria-pressed=true] { outline: 2px solid var(--accent-text); outline-offset: -1px; }
.retype { position: fixed; z-index: 2; top: 0; left: 0; padding: 0; border: 0; border-radius: 2px; overflow: hidden;
  outline: 1px dashed var(--accent); outline-offset: 1px; background: none; color: transparent; resize: none; }
.remarq:has(.retype:not([hidden])) .new-pin { opacity: 0; }
.retype:focus { outline: 1px solid var(--accent); outline-offset: 1px; }
.retype::selection { background: #5a4ff340; color: transparent; }
.offer { flex: none; gap: 6px; max-height: 170px; padding: 8px 10px; overflow: auto; border-radius: 10px;
  background: var(--sunken); }
.offer code { background: var(--surface); white-space: nowrap; }
.planned .row { justify-content: space-between; font-size: 11px; }
.planned a { color: var(--accent-text); font: var(--mono); text-decoration: none; }
.planned .wide { color: var(--text); font-weight: 600; }
.planned samp { display: block; color: var(--muted); font: var(--mono); }
.planned :is(del, ins) { border-radius: 3px; color: var(--text); }
.planned del { margin-right: 3px; background: #e5484d38; }
.planned ins { background: #30a46c40; text-decoration: none; }
@media (pointer: coarse) {
  .try-field, .try-row .tool { height: 36px; }
  .try-field input:not(.well) { font-size: 16px; }
  .try-field .well { width: 18px; height: 24px; }
  .offered .well { width: 32px; height: 32px; }
  .offered .step { height: 34px; }
}
@media (max-width: 480px) {
  .popup:has([open] .try-controls) .crumbs { display: none; }
  .offered:has(.well) { flex-wrap: nowrap; overflow-x: auto; }
}
`);
