/** A pixel, as PNG. */
export const PICTURE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

export function record(id, { file = 'src/Form.tsx', author, timestamp = 1000, ...fields } = {}) {
  return {
    id,
    comment: 'More padding',
    fingerprint: {
      tagName: 'button',
      domPath: 'main > button',
      siblingIndex: 0,
      stableClasses: ['btn'],
      textContent: 'Save',
      sourceLocation: `${file}:24:6`,
    },
    route: '/',
    viewport: '1280x720',
    viewportBucket: 1200,
    timestamp,
    status: 'pending',
    lifecycle: [{ type: 'created', actor: 'designer', timestamp, ...(author && { actorName: author }) }],
    ...fields,
  };
}

/** Numbered from 0, with ids that sort in that order. Runs of seven share a timestamp. */
export function records(count, fields) {
  const numbered = (_, n) => record(`n${String(n).padStart(6, '0')}`, { timestamp: 1 + Math.floor(n / 7), ...fields });
  return Array.from({ length: count }, numbered);
}

export function asRow({ viewportBucket, timestamp, ...same }) {
  return { ...same, viewport_bucket: viewportBucket, timestamp_ms: timestamp };
}

/** What a page sends to make an annotation. */
export function creation(fields) {
  const { id, viewportBucket, lifecycle, ...annotation } = record('', fields);
  return { action: 'create', annotation };
}

export const ids = (annotations) => annotations.map(({ id }) => id);
export const eventTypes = ({ lifecycle }) => lifecycle.map(({ type }) => type);
