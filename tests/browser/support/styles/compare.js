import { declarationsIn } from './probe.js';

/**
 * For a page of plain CSS, whose lines Chromium knows too: the winners that were not given, and the lines given as
 * certain that do not win.
 */
export async function compareLines(probe, chromium, element) {
  const { styles } = await probe.originsOf(element);
  const own = declarationsIn(styles).filter(({ on, when }) => !on && !/hover|focus|active/.test(when ?? ''));
  const winners = await chromium.winners(element);
  const isInline = ({ selector }) => selector === 'style';
  const same = (given, winner) =>
    isInline(winner) ? isInline(given) : given.file === (winner.file || 'index.html') && given.line === winner.line;
  const id = await element.getAttribute('id');
  const named = ({ file, line, selector, text, property }) => `#${id} ${file}:${line} ${selector} ${text ?? property}`;
  return {
    winners,
    unsure: own.filter(({ unsure }) => unsure).map(named),
    missed: winners.filter((winner) => !own.some((given) => same(given, winner))).map(named),
    wrong: own.filter((given) => !given.unsure && !winners.some((winner) => same(given, winner))).map(named),
  };
}
