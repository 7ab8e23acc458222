/** @import { Layer } from '../shell/layer.js' */
import { button } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';
import { chosenMarkers } from '../track/markers.js';

/**
 * The switches for which markers show. With neither on, the open ones do.
 * @param {Layer} layer
 * @param {() => void} onChange
 */
export function markerChoice({ element: { dataset } }, onChange) {
  dataset.markers ??= chosenMarkers.read() ?? '';
  const show = () => {
    hide.ariaPressed = String(dataset.markers === 'none');
    finished.ariaPressed = String(dataset.markers === 'all');
  };
  /** @param {'none' | 'all'} choice */
  const toggle = (choice) => {
    const chosen = dataset.markers === choice ? null : choice;
    chosenMarkers.write(chosen);
    dataset.markers = chosen ?? '';
    show();
    onChange();
  };
  const hide = button('Hide markers', () => toggle('none'));
  const finished = button('Show finished', () => toggle('all'));
  show();
  return h('div', { class: 'row marker-choice' }, hide, finished);
}
