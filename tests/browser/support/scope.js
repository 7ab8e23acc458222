/** For scripts: stands in for a test, so that what `work` starts ends with it. */
export async function withScope(work) {
  const cleanups = [];
  try {
    return await work({ after: (cleanup) => cleanups.push(cleanup) });
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup();
  }
}
