import assert from 'node:assert/strict';
import { visit } from './browser.js';
import { Project } from './project.js';
import { record, request, seed } from './records.js';
import { until } from './until.js';

export const column = (id, source, connectionId = 'local') => ({ id, title: id, connectionId, source });
export const PENDING = { kind: 'status', status: 'pending' };

/** Records `n1` to `n<count>`, of which `n1` is the newest. Pairs share a timestamp, which paging has to cope with. */
export const numbered = (count, fields) =>
  Array.from({ length: count }, (_, index) =>
    record(`n${index + 1}`, { timestamp: 1e12 - Math.floor((index + 1) / 2), ...fields }),
  );

/** The ids in the order of a column. */
export const newestFirst = (records) =>
  records.toSorted((a, b) => b.timestamp - a.timestamp || (a.id < b.id ? 1 : -1)).map(({ id }) => id);

/** The example site under preview, with these records stored and its board open. */
export async function boardScene(test, records = [], profile = {}) {
  const project = new Project(test);
  const preview = await project.preview();
  if (records.length) await seed(project, preview, records);
  const url = `${preview.url}__remarq/board/`;
  const { page, openTab } = await visit(test, url, profile);
  return {
    project,
    preview,
    page,
    board: await BoardDriver.on(page),
    openBoard: async () => BoardDriver.on((await openTab(url)).page),
    api: (...call) => request(project, preview, ...call),
  };
}

/** Uses the board as a person does, and as a browser's agent does. */
export class BoardDriver {
  constructor(page) {
    this.page = page;
    this.detail = page.getByRole('complementary', { name: 'Annotation' });
    this.dialog = page.getByRole('dialog');
    this.decks = page.getByRole('navigation', { name: 'Decks' });
  }

  static async on(page) {
    const board = new BoardDriver(page);
    await board.decks.waitFor();
    return board;
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  column(name) {
    return this.page.getByRole('main').getByRole('group', { name, exact: true });
  }

  /** The button that opens it. */
  post(columnName, comment) {
    return this.column(columnName).getByRole('button', { name: comment, exact: true });
  }

  headings() {
    return this.page.getByRole('main').getByRole('heading').allTextContents();
  }

  /** A tool's parsed result, with `isError` when it failed. */
  async attempt(name, input = {}) {
    const answer = await this.page.evaluate(
      async ([name, input]) => {
        const tools = await document.modelContext.getTools();
        return document.modelContext.executeTool(
          tools.find((tool) => tool.name === name),
          input,
        );
      },
      [name, input],
    );
    const { content, isError } = JSON.parse(answer);
    return { ...JSON.parse(content[0].text), ...(isError && { isError }) };
  }

  async call(name, input) {
    const result = await this.attempt(name, input);
    assert.ok(!result.isError, `${name} failed: ${result.message}`);
    return result;
  }

  /** Asserts that the call fails with this code and a message like this. */
  async refuses(name, input, code, message) {
    const { message: said, ...rest } = await this.attempt(name, input);
    assert.deepEqual(rest, { code, retryable: false, isError: true }, `${name} ${JSON.stringify(input)}: ${said}`);
    assert.match(said, message);
  }

  /** A column's snapshot, once it is at rest and `holds`. */
  settled(columnId, holds = () => true, input = { limit: 50 }) {
    return until(`the column ${columnId} has settled`, async () => {
      const snapshot = await this.call('get_column_posts', { columnId, ...input });
      return !snapshot.loading && holds(snapshot) && snapshot;
    });
  }
}

/** Keeps matching requests from the server's sight until `release` is called. */
export async function holdRequests(page, pattern, matches = () => true) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const held = [];
  await page.route(pattern, async (route) => {
    if (matches(route.request())) {
      held.push(route.request());
      await released;
    }
    await route.fallback();
  });
  return { held, release, arrival: () => until('a request is held', () => held.length) };
}
