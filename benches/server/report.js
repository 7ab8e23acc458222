// The results as Markdown tables and as a plot.
export const ROWS = {
  start: 'Spawn to `tools/list`, ms',
  memory: 'Idle memory, MiB',
  pageMemory: 'The same with a page open, MiB',
  create: 'Create over HTTP, ms',
  commit: 'A bare durable commit, ms',
  trip: 'An HTTP round trip, ms',
  claim: 'Claim over MCP, ms',
  list: 'Default list over MCP, ms',
  wake: 'Create to a waiting agent, ms',
  wakeOther: 'The same, agent in another process, ms',
  search: 'Search that matches a tenth, ms',
  streamCreate: 'Create, at 20 a second, ms',
  streamCpu: 'CPU in a minute of that, % of a core',
  firstStreamCpu: 'CPU in its first five seconds, % of a core',
  streamLag: 'Last write to current files, ms',
};

const figure = (value) => (value >= 100 ? Math.round(value).toLocaleString('en') : value.toFixed(value < 10 ? 2 : 1));

export function table(header, rows) {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function timings(results, sizes) {
  const cell = (row, server, size) => {
    const [median, p95] = [0.5, 0.95].map((share) => results.quantile(row, server, size, share));
    if (median === undefined) return '';
    return results.rows[row][server][size].length > 1 ? `${figure(median)} (${figure(p95)})` : figure(median);
  };
  const rows = Object.entries(ROWS).flatMap(([row, title]) =>
    Object.keys(results.rows[row]).map((server, index) => [
      index ? '' : title,
      server,
      ...sizes.map((size) => cell(row, server, size)),
    ]),
  );
  return table(['Median (p95)', '', ...sizes.map((size) => size.toLocaleString('en'))], rows);
}

/** One panel for each row, with both axes logarithmic. */
export function plot(results, sizes, rows, servers) {
  const [width, height, colours] = [230, 270, ['#5b4bdb', '#c2570c', '#0f766e']];
  const x = (size) => 50 + (165 * sizes.indexOf(size)) / (sizes.length - 1);
  const y = (ms) => 205 - 42 * (Math.log10(ms) + 1);
  const text = (left, top, content, style = '') => `<text x="${left}" y="${top}" ${style}>${content}</text>`;
  const rule = (ms) => `<path d="M44 ${y(ms)}H220" stroke="#e4e4e7"/>${text(39, y(ms) + 4, ms, 'text-anchor="end"')}`;
  const tick = (size) => text(x(size), 224, size < 1000 ? size : `${size / 1000}k`, 'text-anchor="middle"');
  const line = (row, server, colour) => {
    const medians = sizes.map((size) => [size, results.quantile(row, server, size)]).filter(([, ms]) => ms);
    const points = medians.map(([size, ms]) => [x(size), y(ms).toFixed(1)]);
    const dots = points.map(([left, top]) => `<circle cx="${left}" cy="${top}" r="3" fill="${colour}"/>`);
    return `<polyline points="${points.join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>${dots.join('')}`;
  };
  const panel = (row, index) => [
    `<g transform="translate(${index * width})">`,
    text(44, 20, ROWS[row].replaceAll('`', ''), 'font-weight="600" fill="#18181b"'),
    ...[0.1, 1, 10, 100, 1000].map(rule),
    ...sizes.map(tick),
    ...servers.map((server, at) => line(row, server, colours[at])),
    '</g>',
  ];
  const size = `viewBox="0 0 ${width * rows.length + 10} ${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="system-ui, sans-serif" font-size="12" fill="#52525b">`,
    '<title>Median times against the number of stored annotations</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...rows.flatMap(panel),
    ...servers.map((server, at) => text(44 + 140 * at, 255, `● ${server}`, `fill="${colours[at]}"`)),
    text(width * rows.length - 10, 255, 'Annotations stored; lower is better', 'text-anchor="end"'),
    '</svg>\n',
  ].join('\n');
}
