// MCP's stateless revision has no `initialized`, and a server may send no request of its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BINARY, Project } from './support/project.js';
import { record } from './support/records.js';
import { until } from './support/until.js';

const STATELESS = '2026-07-28';

async function connect(t, { mode, name = 'test-agent', isOutside = false }) {
  const project = new Project(t, {
    '.remarq/annotations.json': JSON.stringify({ version: 1, annotations: [record('a')] }),
  });
  const client = new Client({ name, version: '1.0.0' }, { capabilities: { roots: {} }, versionNegotiation: { mode } });
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: pathToFileURL(project.folder).href }] }));
  const announced = [];
  client.fallbackNotificationHandler = async ({ method, params }) => {
    if (method === 'notifications/claude/channel') announced.push(params.meta.annotation_id);
  };
  project.defer(() => client.close());
  const cwd = isOutside ? project.env.HOME : project.folder;
  await client.connect(
    new StdioClientTransport({ command: BINARY, args: ['serve-mcp', '--channel'], env: project.env, cwd }),
  );
  const call = async (name, input = {}) =>
    JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);
  return { project, client, call, announced };
}

for (const mode of ['legacy', { pin: STATELESS }]) {
  const revision = mode.pin ?? 'an earlier revision';

  test(`under ${revision}, the instructions arrive and the channel announces`, async (t) => {
    const { client, announced } = await connect(t, { mode });
    assert.equal(client.getNegotiatedProtocolVersion() === STATELESS, mode !== 'legacy');
    assert.match(client.getInstructions(), /watch remarq/);
    await client.listTools();
    await until('it is announced', () => announced.length);
    assert.deepEqual(announced, ['a']);
  });

  test(`under ${revision}, a server that starts outside the project asks for the folder`, async (t) => {
    const { project, call, announced } = await connect(t, { mode, isOutside: true });
    assert.equal((await call('status')).project, project.folder);
    await until('it is announced', () => announced.length);
    assert.equal((await call('claim_next')).annotation.id, 'a');
  });
}

test('Claude Code is offered only revisions under which it opens a channel', async (t) => {
  const { client, announced } = await connect(t, { mode: 'auto', name: 'claude-code' });
  assert.ok(client.getNegotiatedProtocolVersion() < STATELESS);
  await until('it is announced', () => announced.length);
});
