import { stylesheet } from './dom.js';

/** Design tokens and base styles for everything inside a `.remarq` element. `data-theme` overrides the system's. */
export const tokens = stylesheet(`
.remarq {
  --accent: #5a4ff3;
  --accent-text: light-dark(#4f44e0, #aaa4ff);
  --surface: light-dark(#fff, #1d1d22);
  --sunken: light-dark(#f4f4f7, #29292f);
  --line: light-dark(#e2e2e8, #3a3a43);
  --text: light-dark(#1b1b21, #f3f3f6);
  --muted: light-dark(#64646f, #a6a6b2);
  --danger: light-dark(#c22c38, #ff9098);
  --shadow: 0 0 0 1px light-dark(#14142814, #ffffff1f), 0 2px 6px #0a0a1e14, 0 14px 36px -6px #0a0a1e3d;
  --mono: 11px/16px ui-monospace, "SF Mono", Menlo, Consolas, monospace;
  color-scheme: light dark;
  color: var(--text);
  font: 13px/19px Inter, system-ui, sans-serif;
  -webkit-font-smoothing: antialiased;
}
.remarq[data-theme=light] { color-scheme: light; }
.remarq[data-theme=dark] { color-scheme: dark; }
[data-status=unsent], [data-status=draft], [data-status=dismissed] { --status: #686874; }
[data-status=pending] { --status: var(--accent); }
[data-status=in_progress] { --status: #b45c06; }
[data-status=question] { --status: #bb2a8a; }
[data-status=stalled], [data-status=failed] { --status: #c22c38; }
[data-status=fixed_unverified] { --status: #0873bd; }
[data-status=verified] { --status: #17804a; }

* { box-sizing: border-box; margin: 0; }
[hidden] { display: none !important; }
svg { flex: none; width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.6;
  stroke-linecap: round; stroke-linejoin: round; }
button { display: inline-flex; align-items: center; justify-content: center; padding: 0; border: 0; background: none;
  color: inherit; font: inherit; font-weight: 500; white-space: nowrap; cursor: pointer;
  transition: background-color .12s, color .12s; }
:focus-visible { outline: 2px solid var(--accent-text); outline-offset: 2px; }
.unseen { position: fixed; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
@media (prefers-reduced-motion: reduce) { * { animation: none !important; transition: none !important; } }
`);
