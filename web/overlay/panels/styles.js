import { stylesheet } from '../../common/dom.js';

export const panelStyles = stylesheet(`
.panel { display: flex; flex-direction: column; gap: 10px; width: min(328px, 100vw - 16px); padding: 12px;
  border-radius: 14px; outline: 0; background: var(--surface); box-shadow: var(--shadow); overflow-wrap: anywhere;
  animation: appear .14s ease-out; }
.popup { position: fixed; z-index: 3; top: 0; left: 0; max-height: min(520px, 100dvh - 16px); }
@keyframes appear { from { opacity: 0; transform: translateY(3px); } }

.panel header, .panel footer { display: flex; flex: none; align-items: center; gap: 6px; }
.panel header { min-height: 20px; }
.panel footer { flex-wrap: wrap; justify-content: end; }
.panel h2 { font-size: 13px; font-weight: 600; }
.stack { display: grid; gap: 10px; grid-template-columns: minmax(0, 1fr); }
.scroller { min-height: 0; overflow: auto; overscroll-behavior: contain; scrollbar-width: thin; }
.lead { display: flex; margin-right: auto; }
.note { color: var(--muted); font-size: 12px; line-height: 18px; }
.problem { color: var(--danger); font-size: 12px; }
.panel code { padding: 1px 4px; border-radius: 4px; background: var(--sunken); color: var(--text); font: var(--mono); }
.comment { font-size: 14px; line-height: 21px; white-space: pre-wrap; }
.quote { max-height: 96px; padding: 6px 9px; overflow: auto; border-radius: 8px; background: var(--sunken);
  white-space: pre-wrap; }
.scroller .history { padding-top: 10px; border-top: 1px solid var(--line); }

.caption { display: flex; gap: 8px; min-width: 0; color: var(--muted); font: var(--mono); white-space: nowrap; }
.caption > * { overflow: hidden; text-overflow: ellipsis; }
.caption b { color: var(--accent-text); font-weight: 600; }
.caption span { flex: none; max-width: 65%; }
.chip { display: inline-flex; flex: none; align-items: center; gap: 4px; padding: 1px 9px 1px 6px; border-radius: 11px;
  background: color-mix(in srgb, var(--status) 14%, transparent); font-size: 12px; font-weight: 600;
  color: light-dark(color-mix(in srgb, var(--status) 85%, #000), color-mix(in srgb, var(--status) 45%, #fff)); }
.chip svg { width: 13px; height: 13px; stroke-width: 2; }
.close { flex: none; width: 26px; height: 26px; margin: -3px -4px -3px auto; border-radius: 7px; color: var(--muted); }
.close svg { width: 14px; height: 14px; }
.new-pin { position: fixed; top: -20px; left: 0; width: 20px; height: 20px; border-radius: 10px 10px 10px 2px;
  background: var(--accent); box-shadow: 0 0 0 1.5px #fff, 0 2px 8px 1px #0a0a1e4d; pointer-events: none; }

.field { display: block; width: 100%; padding: 7px 10px; border: 1px solid var(--line); border-radius: 9px;
  background: none; color: inherit; font: inherit; font-size: 14px; line-height: 21px; }
textarea.field { min-height: 68px; max-height: 200px; resize: none; field-sizing: content; }
.field::placeholder { color: var(--muted); }
.field:focus { border-color: var(--accent-text); outline: 3px solid color-mix(in srgb, var(--accent) 18%, transparent);
  outline-offset: 0; }
.keys { color: var(--muted); font-size: 11px; }

.button { height: 30px; padding: 0 12px; border-radius: 8px; }
.button:disabled { opacity: .45; cursor: default; }
.plain { background: var(--sunken); }
.plain:enabled:hover { background: var(--line); }
.primary { background: var(--accent); color: #fff; }
.primary:enabled:hover { background: #4c41e2; }
.danger { background: #c22c38; color: #fff; }
.quiet { padding: 0 6px; color: var(--muted); font-size: 12px; }
.lead > .quiet:first-child { margin-left: -6px; }
.quiet:hover, .close:hover { background: var(--sunken); color: var(--text); }
@media (pointer: coarse) {
  .button { height: 40px; }
  .close { width: 36px; height: 36px; }
  .field { font-size: 16px; }
  .keys { display: none; }
}
`);
