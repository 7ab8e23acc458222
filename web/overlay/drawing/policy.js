// Trying what a page's Content-Security-Policy forbids would be reported as a violation, so the policy is read first.

const ASK_WAIT_MS = 3000;

/** @type {Promise<string> | undefined} */
let header;

export async function allowsDataImages() {
  header ??= headerPolicy();
  const tags = document.querySelectorAll('meta[http-equiv="content-security-policy" i]');
  const policies = [...(await header).split(','), ...[...tags].map((tag) => tag.getAttribute('content') ?? '')];
  return policies.every((policy) => {
    const directives = policy.split(';').map((directive) => directive.trim().toLowerCase().split(/\s+/));
    const named = (/** @type {string} */ name) => directives.find(([first]) => first === name);
    return (named('img-src') ?? named('default-src'))?.includes('data:') ?? true;
  });
}

/** No script sees the headers of its own page, but it can ask for them again. */
async function headerPolicy() {
  // A page that gets the overlay from elsewhere may forbid even that request.
  if (new URL(import.meta.url).origin !== location.origin) return '';
  const init = { method: 'HEAD', headers: { accept: 'text/html' }, signal: AbortSignal.timeout(ASK_WAIT_MS) };
  const response = await fetch(location.href, { ...init, redirect: 'manual' }).catch(() => null);
  return response?.headers.get('content-security-policy') ?? '';
}
