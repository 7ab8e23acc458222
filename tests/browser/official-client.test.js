import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Project } from './support/project.js';

const FILE = 'src/Form.tsx';
const SOURCE = 'export function Form() {\n  return <button>Save</button>;\n}\n';

function record(id) {
  const element = { tagName: 'button', domPath: 'button', siblingIndex: 0, stableClasses: [] };
  const fingerprint = { ...element, textContent: 'Save', sourceLocation: `${FILE}:2:9` };
  return { id, comment: 'More padding', fingerprint, route: '/', viewport: '800x600', timestamp: 1, status: 'pending' };
}

/** Runs the calls, and fails unless they covered every tool that the server lists. */
async function withEveryTool(t, set, calls) {
  const store = JSON.stringify({ version: 1, annotations: [record('a'), record('b')] });
  const project = new Project(t, { [FILE]: SOURCE, '.remarq/annotations.json': store });
  const agent = await project.agent('test-agent', '--tools', set);
  const called = new Set();
  await calls((name, input) => {
    called.add(name);
    return agent.call(name, input);
  });
  const { tools } = await agent.client.listTools();
  assert.deepEqual(called, new Set(tools.map((tool) => tool.name)));
  for (const { name } of (await agent.client.listPrompts()).prompts) {
    const { messages } = await agent.client.getPrompt({ name });
    assert.ok(
      tools.some((tool) => messages[0].content.text.includes(tool.name)),
      name,
    );
  }
}

test("the official client calls each of remarq's tools", (t) =>
  withEveryTool(t, 'remarq', async (call) => {
    assert.equal((await call('watch_annotations')).total, 2);
    assert.equal((await call('list_annotations', { status: ['pending'], limit: 1 })).annotations.length, 1);
    assert.equal((await call('search_annotations', { query: 'padding' })).total, 2);
    assert.equal((await call('claim_next')).annotation.id, 'a');
    assert.equal((await call('release', { id: 'a' })).status, 'pending');
    assert.equal((await call('acknowledge', { id: 'a' })).status, 'in_progress');
    assert.equal((await call('claim_fix', { id: 'a', summary: 'Wider' })).status, 'fixed_unverified');
    assert.equal((await call('reply', { id: 'b', message: 'Which?', question: true })).awaitingAnswer, true);
    assert.equal((await call('dismiss', { id: 'b' })).status, 'dismissed');
    assert.equal((await call('get_annotation', { id: 'b' })).thread[0].message, 'Which?');

    const [entry] = (await call('query_manifest', { file: FILE })).entries;
    assert.deepEqual((await call('resolve', { ids: [entry.id] })).results, [{ found: true, entry }]);
    assert.equal((await call('query_by_source', { file: FILE, line: 2 })).sourceLocation.tagName, 'button');
    assert.equal((await call('status')).manifestStats.entryCount, 1);
  }));

test("the official client calls each of Domscribe's tools", (t) =>
  withEveryTool(t, 'domscribe', async (callByName) => {
    const call = (name, input) => callByName(`domscribe.${name}`, input);
    assert.equal((await call('annotation.process')).annotationId, 'a');
    assert.equal((await call('annotation.respond', { id: 'a', response: 'Wider' })).status, 'PROCESSED');
    assert.equal((await call('annotation.get', { id: 'a' })).response, 'Wider');
    assert.equal((await call('annotation.updateStatus', { id: 'b', status: 'FAILED' })).status, 'FAILED');
    assert.equal((await call('annotation.list', { status: 'FAILED' })).annotations[0].id, 'b');
    assert.equal((await call('annotation.search', { query: 'padding' })).total, 2);
    assert.equal((await call('status')).queueCounts.PROCESSED, 1);

    const [entry] = (await call('manifest.query', { componentName: 'Form' })).entries;
    assert.deepEqual(await call('resolve', { id: entry.id }), { found: true, entry });
    assert.deepEqual(await call('resolve.batch', { ids: [entry.id, 'unknown0'] }), [entry]);
    assert.equal((await call('query.bySource', { file: FILE, line: 2 })).browserConnected, false);
    assert.equal((await call('manifest.stats')).fileCount, 1);
  }));
