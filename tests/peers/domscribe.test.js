// Domscribe's own server and remarq's dialect get the same calls, and its schemas judge remarq's answers.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { reservePort } from '../browser/support/port.js';
import { Project } from '../browser/support/project.js';
import { record, seed } from '../browser/support/records.js';
import { until } from '../browser/support/until.js';

const RELAY = import.meta.resolve('@domscribe/relay');
const inRelay = (path) => fileURLToPath(new URL(path, RELAY));
const FILES = {
  'src/Form.tsx': 'export function Form() {\n  return <form>\n    <button>Save</button>\n  </form>;\n}\n',
  'src/Cart.tsx': 'export function Cart() {\n  return <p>Empty</p>;\n}\n',
};
const COMMENTS = [
  ['button', 'More padding'],
  ['p', 'Friendlier words'],
  ['form', 'Less padding'],
];
/** Domscribe leaves some letters out of its ids, and remarq's stamps have them all. */
const inItsAlphabet = (id) => id.replace(/[IOio]/g, '0');

/** It checks no result against these itself, and does not list them. */
async function outputSchemas() {
  const names = `annotation-get annotation-list annotation-process annotation-respond annotation-search resolve status
    annotation-update-status manifest-query manifest-stats query-by-source resolve-batch`.split(/\s+/);
  const modules = await Promise.all(names.map((name) => import(new URL(`mcp/tools/${name}.tool.js`, RELAY))));
  const tools = modules.flatMap(Object.values).map((Tool) => new Tool());
  return Object.fromEntries(tools.map((tool) => [tool.name, tool.outputSchema]));
}

/** The daemon is started here, so that it ends with the test. */
async function startDomscribe(project, entries) {
  project.write('.domscribe/manifest.jsonl', entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
  const port = await reservePort();
  const env = { ...project.env, DS_WORKSPACE_ROOT: project.folder, DS_RELAY_PORT: String(port) };
  const daemon = spawn(process.execPath, [inRelay('cli/bin/process-entry.js')], { env, stdio: 'ignore' });
  const ended = once(daemon, 'close');
  project.defer(() => daemon.kill('SIGKILL') && ended);
  const lock = '.domscribe/relay.lock';
  await until('its daemon listens', () => project.has(lock) && project.read(lock).includes(`"port"`));

  const client = new Client({ name: 'test-agent', version: '1.0.0' });
  project.defer(() => client.close());
  const adapter = { command: process.execPath, args: [inRelay('cli/bin/mcp.js')], cwd: project.folder, env };
  await client.connect(new StdioClientTransport({ ...adapter, stderr: 'ignore' }));

  const annotate = async ({ id, tagName }, userMessage) => {
    const selectedElement = { tagName, selector: tagName, dataDs: id, attributes: {}, innerText: 'Save' };
    const viewport = { width: 1280, height: 800 };
    const context = { pageUrl: 'http://localhost/', pageTitle: 'Shop', viewport, userAgent: '', userMessage };
    const body = { mode: 'element-click', interaction: { type: 'element-annotation', selectedElement }, context };
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await (await fetch(`http://127.0.0.1:${port}/api/v1/annotations`, request)).json()).metadata;
  };
  return { client, annotate };
}

/** Both servers, with the same elements and annotations. */
async function startBoth(t) {
  const [project, schemas] = [new Project(t, FILES), await outputSchemas()];
  const ours = await project.agent('test-agent', '--tools', 'domscribe');
  const { entries } = await ours.call('domscribe.manifest.query', { file: 'src/' });
  const renamed = (value) =>
    JSON.parse(entries.reduce((text, { id }) => text.replaceAll(id, inItsAlphabet(id)), JSON.stringify(value)));
  const theirs = await startDomscribe(new Project(t, FILES), renamed(entries));

  const records = [];
  for (const [tag, comment] of COMMENTS) {
    const entry = entries.find(({ tagName }) => tagName === tag);
    const { id, timestamp } = await theirs.annotate(renamed(entry), comment);
    const { tagName, componentName, file, start } = entry;
    const stamps = { dataDs: entry.id, sourceLocation: `${file}:${start.line}:${start.column}`, componentName };
    const page = { origin: 'http://localhost', title: 'Shop' };
    const fingerprint = { tagName, domPath: tagName, textContent: 'Save', page, ...stamps };
    records.push(record(id, { comment, timestamp: Date.parse(timestamp), fingerprint }));
    await until('the next is younger', () => Date.now() > Date.parse(timestamp));
  }
  const server = await project.preview();
  await seed(project, server, records);

  /** Gives remarq's answer, which must hold all of Domscribe's, with the same values except under `free` keys. */
  const both = async (tool, input = {}, free = []) => {
    const name = `domscribe.${tool}`;
    const expected = await theirs.client.callTool({ name, arguments: renamed(input) });
    const actual = await ours.client.callTool({ name, arguments: input });
    const call = `${tool} ${JSON.stringify(input)}`;
    assert.equal(Boolean(actual.isError), Boolean(expected.isError), `${call}: ${JSON.stringify([actual, expected])}`);
    const answer = JSON.parse(actual.content[0].text);
    if (actual.isError) return answer;
    assert.deepEqual(actual.structuredContent, answer);
    schemas[name].parse(renamed(answer));
    assertHolds(renamed(answer), JSON.parse(expected.content[0].text), ['nextStep', 'hint', ...free], call);
    return answer;
  };
  return { project, server, ours, theirs, both, schemas, entries, ids: records.map(({ id }) => id) };
}

function assertHolds(actual, expected, free, path) {
  if (typeof expected !== 'object' || expected === null) return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) {
    assert.equal(actual.length, expected.length, path);
    // Its lists of annotations have the newest first.
    for (const item of expected)
      assertHolds(
        actual.find(({ id }) => id === item.id),
        item,
        free,
        `${path}[${item.id}]`,
      );
    return;
  }
  for (const [key, value] of Object.entries(expected)) {
    assert.ok(actual && key in actual, `${path}.${key} is missing`);
    if (!free.includes(key)) assertHolds(actual[key], value, free, `${path}.${key}`);
  }
}

test("remarq answers Domscribe's calls as Domscribe does", async (t) => {
  const { project, server, ours, theirs, both, schemas, entries, ids } = await startBoth(t);
  const button = entries.find(({ tagName }) => tagName === 'button');

  await t.test('every tool, parameter and prompt argument is there', async () => {
    const [own, its] = await Promise.all([ours, theirs].map(async ({ client }) => (await client.listTools()).tools));
    assert.deepEqual(own.map(({ name }) => name).sort(), its.map(({ name }) => name).sort());
    for (const { name, inputSchema } of its) {
      const { properties, required = [] } = own.find((tool) => tool.name === name).inputSchema;
      for (const parameter in inputSchema.properties) assert.ok(properties[parameter], `${name}: ${parameter}`);
      for (const parameter of required) assert.ok(inputSchema.required.includes(parameter), `${name}: ${parameter}`);
    }
    const argumentsOf = async ({ client }) =>
      (await client.listPrompts()).prompts.map((prompt) => [
        prompt.name,
        (prompt.arguments ?? []).map(({ name }) => name),
      ]);
    assert.deepEqual(await argumentsOf(ours), await argumentsOf(theirs));
    const { messages } = await ours.client.getPrompt({ name: 'find_annotations', arguments: { file: 'Cart.tsx' } });
    assert.match(messages[0].content.text, /`file`: "Cart.tsx"/);
  });

  await t.test('the source is read', async () => {
    await both('manifest.stats', {}, ['lastUpdated', 'cacheHitRate']);
    await both('manifest.query', { componentName: 'Form' });
    await both('manifest.query', { file: button.file, tagName: 'button' });
    assert.equal((await both('manifest.query', { file: button.file, limit: 1 })).hasMore, true);
    assert.equal((await both('resolve', { entryId: button.id })).start.line, 3);
    await both('resolve.batch', { elementIds: [button.id, 'AAAAAAAA'] }, ['resolveTimeMs', 'error']);
    await both('query.bySource', { file: button.file, line: 3 });
    await both('query.bySource', { file: button.file, line: 4, tolerance: 1, includeRuntime: false });
    assert.equal((await both('query.bySource', { file: button.file, line: 40 })).found, false);
  });

  await t.test('each filter narrows a search', async () => {
    for (const [filters, total] of [
      [{}, 3],
      [{ entryId: button.id }, 1],
      [{ file: 'src/Cart.tsx' }, 1],
      [{ query: 'padding', status: 'queued' }, 2],
      [{ query: 'padding', file: 'src/Cart.tsx' }, 0],
      [{ status: ['processed', 'failed'] }, 0],
      [{ limit: 1 }, 3],
    ]) {
      assert.equal((await both('annotation.search', filters)).total, total, JSON.stringify(filters));
    }
    // Domscribe declares these two, and then ignores the one and wants the other as its manifest has it.
    for (const filters of [{ componentName: 'Cart' }, { file: join(project.folder, 'src/Cart.tsx') }]) {
      const { annotations } = await ours.call('domscribe.annotation.search', filters);
      assert.deepEqual(
        annotations.map(({ id }) => id),
        [ids[1]],
      );
    }
  });

  await t.test("its skill's sequence ends in a fix that only a person can judge", async () => {
    const { annotationId, sourceLocation } = await both('annotation.process');
    await both('query.bySource', { file: sourceLocation.file, line: sourceLocation.line });
    await both('annotation.respond', { annotationId, message: 'Now 16px' });
    await both('annotation.get', { annotationId });
    await both('annotation.updateStatus', { annotationId, status: 'processed' });
    const refusal = await both('annotation.updateStatus', { annotationId, status: 'failed', errorDetails: 'No' });
    assert.equal(refusal.details.currentStatus, 'fixed_unverified');
    await both('annotation.get', { annotationId });
    const { status, lifecycle } = await (await project.agent()).call('get_annotation', { id: annotationId });
    assert.deepEqual([status, lifecycle.at(-1).summary], ['fixed_unverified', 'Now 16px']);
  });

  await t.test('a response and then failed claims no fix', async () => {
    const { annotationId } = await both('annotation.process');
    await both('annotation.respond', { annotationId, message: 'I found no such words' });
    await both('annotation.updateStatus', { annotationId, status: 'failed', errorDetails: 'The file is generated' });
    const { annotation } = await both('annotation.get', { annotationId });
    assert.equal(annotation.metadata.errorDetails, 'The file is generated');
    await both('annotation.list', { status: ['failed', 'queued'] });
    for (const status of ['queued', 'processing', 'failed', 'archived', 'queued']) {
      await both('annotation.updateStatus', { annotationId, status });
    }
  });

  await t.test('lists are paged and counted', async () => {
    const status = ['queued', 'processed', 'archived'];
    assert.equal((await both('annotation.list', { status, limit: 500 })).total, 3);
    const middle = await both('annotation.list', { status, limit: 1, offset: 1 });
    assert.deepEqual([middle.annotations[0].id, middle.hasMore], [ids[1], true]);
    await both('status', {}, ['version', 'uptime', 'port', 'lastUpdated', 'cacheHitRate']);
    await both('annotation.process');
    assert.deepEqual(await ours.call('domscribe.annotation.process'), { found: false });
  });

  await t.test('an annotation with no source, stamp or text fits its schemas too', async () => {
    const annotationId = 'ann_AAAAAAAA_1';
    await seed(project, server, [record(annotationId)]);
    for (const [tool, input] of [
      ['annotation.list', { status: ['queued'] }],
      ['annotation.process', {}],
      ['annotation.respond', { annotationId }],
      ['annotation.get', { annotationId }],
      ['resolve', { entryId: 'AAAAAAAA' }],
    ]) {
      schemas[`domscribe.${tool}`].parse(await ours.call(`domscribe.${tool}`, input));
    }
  });
});
