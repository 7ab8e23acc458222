// Much besides a fix changes how an element looks: the window, the device, the theme, the language, scrolling.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
import { pageOf } from '../fingerprint/page.js';
import { barOf, deviceDigest } from './survey.js';

/**
 * @typedef {object} Setting How the page is shown now, beside how it was at the pick.
 * @property {boolean} hasSameLengths
 * @property {boolean} hasSameStyling
 * @property {boolean} hasSameLanguage
 * @property {string} limit What a comparison therefore leaves out, in sentences.
 */

/**
 * @param {{viewport?: string, fingerprint: Fingerprint}} annotation
 * @param {Element} element Its first, or what held that.
 * @returns {Setting}
 */
export function settingOf({ viewport, fingerprint: { page: then, survey } }, element) {
  const now = pageOf(element);
  const width = viewport ? Number.parseInt(viewport, 10) : innerWidth;
  const isSameDevice = !survey?.device || survey.device === deviceDigest();
  const hasSameLengths = width === innerWidth && isSameDevice;
  const hasSameScheme = !then?.colorScheme || then.colorScheme === now?.colorScheme;
  const hasSameLanguage = !then?.lang || !now?.lang || then.lang === now.lang;
  const [wasBar, bar] = [survey?.bar, survey?.bar && barOf(element)];
  const followsScroll = Boolean(
    wasBar && bar && wasBar.isScrolled !== bar.isScrolled && wasBar.classes !== bar.classes,
  );
  const where = width === innerWidth ? 'on another device' : `${innerWidth} px wide, not ${width}`;
  const limits = [
    !hasSameLengths && `Seen ${where}, so lengths are left out.`,
    !hasSameScheme && `Seen in the ${now?.colorScheme} scheme, unlike the pick, so styles are left out.`,
    followsScroll && 'Seen with the page scrolled elsewhere, so styles are left out.',
    !hasSameLanguage && 'Seen in another language, so words and lengths are left out.',
  ];
  return {
    hasSameLengths: hasSameLengths && hasSameLanguage,
    hasSameStyling: hasSameScheme && !followsScroll,
    hasSameLanguage,
    limit: limits.filter(Boolean).join(' '),
  };
}
