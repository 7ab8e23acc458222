/** @import { Caption } from '../../common/review/caption.js' */
/** @import { Layer } from '../shell/layer.js' */
import { captionParts } from '../../common/review/caption.js';
import { fill, h, stylesheet } from '../../common/ui/dom.js';
import { clamp, layOver } from '../shell/boxes.js';

const LABEL_ROOM = 28;

const styles = stylesheet(`
.highlight, .highlight-label { position: fixed; top: 0; left: 0; pointer-events: none; }
.highlight { border-radius: 3px; box-shadow: 0 0 0 1.5px var(--accent), 0 0 0 2.5px #ffffff8c; }
.highlight.tinted { background: color-mix(in srgb, var(--accent) 9%, transparent); }
.highlight.solid { pointer-events: auto; }
.highlight-label { z-index: 1; display: flex; align-items: baseline; gap: 7px; max-width: calc(100vw - 8px); padding: 3px 7px;
  border-radius: 6px; background: var(--accent); color: #fff; font-size: 12px; line-height: 16px; white-space: nowrap; }
.highlight-label > * { overflow: hidden; text-overflow: ellipsis; }
.highlight-label b { font-weight: 600; }
.highlight-label q { flex-shrink: 100; max-width: 16em; quotes: none; }
.highlight-label span { color: #e9e7ff; font: var(--mono); }
`);

/** The outline around an element, with an optional label. */
export class Highlight {
  outline = h('div', { class: 'highlight', hidden: true });
  #label = h('div', { class: 'highlight-label', hidden: true });

  /** @param {Layer} layer */
  constructor(layer) {
    layer.adopt(styles);
    layer.element.prepend(this.outline, this.#label);
  }

  /**
   * @param {DOMRect | null} box
   * @param {Caption} [caption]
   */
  show(box, caption) {
    this.outline.hidden = !box;
    this.#label.hidden = !box || !caption;
    if (!box) return;
    const { x, y, bottom } = box;
    layOver(this.outline, box);
    if (!caption) return;

    this.outline.classList.add('tinted');
    fill(this.#label, ...captionParts(caption));
    const left = clamp(x - 1, 4, document.documentElement.clientWidth - this.#label.offsetWidth - 4);
    const top = y >= LABEL_ROOM ? y - LABEL_ROOM + 1 : clamp(bottom + 5, 4, innerHeight - LABEL_ROOM);
    this.#label.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }

  remove() {
    this.outline.remove();
    this.#label.remove();
  }
}
