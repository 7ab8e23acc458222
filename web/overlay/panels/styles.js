import { stylesheet } from '../../common/ui/dom.js';

export const panelStyles = stylesheet(`
.popup { position: fixed; z-index: 3; top: 0; left: 0; transition: opacity .12s; }
.popup.yielding { opacity: .25; pointer-events: none; }
/* A card by its element mostly grows downwards, so this keeps its buttons still when Undo runs out. */
.remarq:not(:has(.tour-stage)) .popup .undo { order: 1; }
.new-pin { position: fixed; top: -20px; left: 0; width: 20px; height: 20px; border-radius: 10px 10px 10px 2px;
  background: var(--accent); box-shadow: 0 0 0 1.5px #fff, 0 2px 8px 1px #0a0a1e4d; pointer-events: none; }

.picking { align-items: center; gap: 2px; padding-left: 16px; font-size: 12px; white-space: nowrap; }
.picking > span { display: flex; gap: 12px; margin-right: 8px; }
.picking button { gap: 5px; padding: 0 10px; }
@media (max-width: 560px) { .picking button span { display: none; } }
@media (max-width: 350px) { .picking { padding-left: 12px; } .picking > span { margin-right: 6px; } .picking button { padding: 0 9px; } }
.keys { display: flex; align-items: center; gap: 3px; color: var(--muted); }
.keys kbd { width: 17px; border-radius: 4px; background: #ffffff1f; font: inherit; font-size: 11px; line-height: 17px;
  text-align: center; }
.keys kbd:last-of-type { margin-right: 2px; }

.row.top { align-items: start; }
.folds { display: flex; flex-wrap: wrap; gap: 10px 14px; }
.folds:empty { display: none; }
.folds > :is([open], :has([open], .changes)) { flex: 1 0 100%; min-width: 0; }
.subject { flex: 1; gap: 6px; min-width: 0; padding-top: 2px; }
.captions { max-height: 80px; overflow: auto; }
.crumbs { display: flex; flex: none; align-items: center; margin: -6px -4px -4px -5px; color: var(--muted); font-size: 11px; }
.crumbs :is(button, b) { display: block; min-width: 24px; height: 24px; padding: 0 5px; border-radius: 6px; overflow: hidden;
  color: inherit; font-size: inherit; font-weight: 400; line-height: 24px; text-overflow: ellipsis; white-space: nowrap;
  outline-offset: -2px; }
.crumbs button:hover { background: var(--sunken); color: var(--text); }
.crumbs b { flex: none; max-width: 45%; color: var(--text); font-weight: 600; }
.crumbs b ~ button { flex: none; max-width: 30%; }
.crumbs svg { flex: none; width: 10px; height: 10px; }
.alike { position: fixed; top: 0; left: 0; border-radius: 3px; outline: 1.5px dashed var(--accent);
  box-shadow: 0 0 0 1.5px #ffffffd9; pointer-events: none; }
.held { gap: 4px; margin: -3px -7px -3px -3px; }
.held svg { flex: none; width: 14px; height: 14px; }
.held .button { height: 24px; }
.popup[aria-busy] .row.end { opacity: .6; cursor: progress; }
@media (pointer: coarse) {
  .crumbs :is(button, b), .held .button { height: 36px; line-height: 36px; }
  .crumbs { margin-block: -8px; }
}
.figures { display: flex; flex-wrap: wrap; gap: 0 12px; color: var(--muted); font: var(--mono); }
.figures b { color: var(--text); font-weight: 600; }
/* While the person draws, the composer is out of the way. */
.remarq:has(.sketching) :is(.new-pin, .dock, .pins) { display: none; }
.pictures > .button { align-self: center; }
.pictures.kept { display: flex; align-items: center; min-height: 64px; }
.kept .removable { max-width: 55%; }
.kept .note { flex: 1 1 0; min-width: 30%; max-height: 54px; overflow: auto; }
.kept:empty::before { content: ""; width: 120px; height: 64px; border-radius: 7px; background: var(--sunken); }

.preferences { display: grid; grid-template-columns: 3fr 2fr; gap: 8px; padding-top: 10px;
  border-top: 1px solid var(--line); }
.preferences .wide { grid-column: 1 / -1; }
.preferences .field { height: 34px; }

:is(.marker-choice, .choice) .button { height: 26px; padding: 0 10px; border-radius: 13px; font-size: 12px; }
:is(.marker-choice, .choice) .button[aria-pressed=true] { background: color-mix(in srgb, var(--accent) 16%, transparent);
  color: var(--accent-text); }
@media (pointer: coarse) { :is(.marker-choice, .choice) .button { height: 36px; border-radius: 18px; } }
.section h3 { display: flex; gap: 6px; margin-bottom: 2px; color: var(--muted); font-size: 11px; font-weight: 600; }
.section h3 span { font-weight: 400; }
.entry { display: grid; grid-template-columns: 20px minmax(0, 1fr); gap: 0 9px; align-items: start;
  width: calc(100% + 12px); margin: 0 -6px; padding: 6px; border-radius: 9px; font-weight: 400; text-align: left;
  white-space: normal; outline-offset: -2px; }
.entry:hover { background: var(--sunken); }
.entry .clamped { -webkit-line-clamp: 2; }
.glyph { display: grid; grid-row: span 2; place-items: center; height: 20px; border-radius: 50%;
  background: var(--status); color: #fff; }
.glyph svg { width: 12px; height: 12px; stroke-width: 2.2; }
.empty { padding: 18px 40px; text-align: center; }
.transfers { margin: 0 -12px -6px; padding: 6px 12px 0; border-top: 1px solid var(--line); }
.transfers p:not(:empty) { padding-bottom: 4px; }
@media (pointer: coarse), (max-width: 420px) { .keys { display: none; } }
`);
