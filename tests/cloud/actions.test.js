// A page's actions have two homes: the core, and the SQL function for statically hosted pages. They must agree.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Member } from './support/member.js';
import { creation, PICTURE, record } from './support/records.js';
import { startTeam } from './support/teams.js';

/** Clocks, and the process that made a claim, differ between the two by nature. */
const comparable = (outcome) =>
  JSON.parse(JSON.stringify(outcome, (key, value) => (key === 'timestamp' || key === 'server' ? undefined : value)));

function seeded(seed) {
  let state = seed;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

async function bothHomes(t) {
  const team = await startTeam(t);
  const members = [new Member(t, {}), team.member()];
  const http = await members[0].endpoint();
  const agents = await Promise.all(members.map((member) => member.agent()));

  const inCore = async (id, { image, kind, bytes, ...request }) => {
    const { status, body } = await (image
      ? http.send('PUT', `/annotations/${id}/images/${image}?kind=${kind}`, Buffer.from(bytes, 'base64'))
      : http.send('POST', `/annotations/${id}/actions`, request));
    return {
      status,
      code: body.code?.replace('invalid_annotation', 'invalid_input'),
      view: body.view,
      replayed: body.replayed,
    };
  };
  const inSql = async (annotation, request) => {
    const { status, body } = await team.call('remarq_act', { annotation, request });
    return { status, code: body.hint, view: body.view, replayed: request.image ? undefined : body.replayed };
  };
  /** Gives the core's outcome. */
  const act = async (id, action) => {
    const request = { actorName: 'Ada', operationId: 'op', ...action };
    const [expected, actual] = await Promise.all([inCore(id, request), inSql(id, request)]);
    assert.deepEqual(comparable(actual), comparable(expected), JSON.stringify(request).slice(0, 300));
    return expected;
  };
  return { members, agents, act };
}

test('both note what a comment was before an edit, so that a copy can tell an edit from a divergence', async (t) => {
  const { members, act } = await bothHomes(t);
  const { comment } = (await act('a', creation())).view.annotation;
  await act('a', { action: 'edit', previous: comment, comment: 'Grün' });
  await act('a', { action: 'edit', previous: 'Grün', comment: 'Blau' });
  const [local, team] = await Promise.all(members.map((member) => member.json('export')));
  assert.equal(local.extras.a.formerComments.length, 2);
  assert.deepEqual(comparable(team.extras), comparable(local.extras));
});

test('both take the answer to a question that filled the thread, and nothing after it', async (t) => {
  const { members, agents, act } = await bothHomes(t);
  const thread = Array(199).fill({ actor: 'designer', message: 'And', timestamp: 1, events: 1 });
  for (const [index, member] of members.entries()) {
    member.write('full.json', JSON.stringify({ version: 1, annotations: [record('a')], extras: { a: { thread } } }));
    await member.json('import', 'full.json');
    await agents[index].call('reply', { id: 'a', message: 'Which side?', question: true });
    assert.match((await agents[index].attempt('reply', { id: 'a', message: 'Well?' })).message, /is full/);
  }
  const { view } = await act('a', { action: 'reply', message: 'Left', operationId: 'answer' });
  assert.deepEqual([view.annotation.status, view.thread.length], ['pending', 201]);
  assert.equal((await act('a', { action: 'reply', message: 'Or right', operationId: 'more' })).status, 400);
  for (const member of members) assert.equal((await member.json('export')).extras.a.thread.length, 201);
});

test('both take an image off a draft, and off nothing else', async (t) => {
  const { members, act } = await bothHomes(t);
  await act('a', creation({ status: 'draft' }));
  for (const image of ['one', 'two']) {
    await act('a', { action: 'attach', image, kind: 'reference', bytes: PICTURE.toString('base64') });
  }
  const detach = (imageId) => act('a', { action: 'detach', imageId });
  const { view } = await detach('one');
  assert.deepEqual([view.images.map(({ id }) => id), view.actions.includes('detach')], [['two'], true]);
  assert.equal((await detach('one')).replayed, true);
  assert.equal((await detach('')).status, 400);
  await act('a', { action: 'submit' });
  assert.equal((await detach('two')).code, 'invalid_transition');
  for (const member of members) assert.deepEqual((await member.json('export')).extras.a.removedImages, ['one']);
});

test('any sequence of actions has the same outcome in both', async (t) => {
  const { agents, act } = await bothHomes(t);
  const pick = seeded(20260101);
  const seen = new Set();
  const check = { score: 'clear', issues: [], clarifyingQuestions: [], refinedBy: 'auto', timestamp: 5 };
  for (let run = 0; run < 20; run++) {
    const id = `a${run}`;
    const create = creation({ status: pick(['draft', 'pending']), qualityCheck: pick([undefined, check]) });
    let rev = (await act(id, create)).view.annotation.rev;
    for (let step = 0; step < 40; step++) {
      const agentsTurn = pick([
        null,
        null,
        null,
        null,
        ['acknowledge'],
        ['claim_fix'],
        ['release', { reason: 'No' }],
        ['reply', { message: '?', question: true }],
      ]);
      if (agentsTurn) {
        const [tool, input] = agentsTurn;
        const [local, team] = await Promise.all(agents.map((agent) => agent.attempt(tool, { id, ...input })));
        assert.deepEqual(comparable(team), comparable(local));
        rev = local.rev ?? rev;
        continue;
      }
      const action = pick([
        ...['submit', 'dismiss', 'release', 'reopen', 'verify', 'reject', 'retry'].map((name) => ({ action: name })),
        {
          action: 'edit',
          comment: pick(['A', 'B']),
          previous: pick(['A', 'More padding']),
          qualityCheck: pick([undefined, check]),
        },
        { action: 'reply', message: pick([' Yes\n', 'No']) },
        { action: 'compare', changes: pick([[], [{ property: 'top', before: '1px', after: '2px' }]]) },
        {
          action: 'attach',
          image: `i${step % 5}`,
          kind: pick(['reference', 'before', 'after']),
          bytes: PICTURE.toString('base64'),
        },
        step > 30 ? pick([create, { action: 'delete' }]) : create,
      ]);
      const extra = { operationId: pick(['op', `op${step}`, `op${step}`]), reason: pick([undefined, ' ', 'Why']) };
      const { code, view, replayed } = await act(id, { ...action, ...extra, rev: pick([rev, rev, 1]) });
      rev = view?.annotation.rev ?? rev;
      seen.add(code ?? (replayed ? 'replayed' : action.action));
    }
  }
  const refusals = ['annotation_not_found', 'conflict', 'invalid_transition', 'stale_verdict'];
  const actions = [
    'attach',
    'compare',
    'delete',
    'dismiss',
    'edit',
    'reject',
    'release',
    'reopen',
    'reply',
    'submit',
    'verify',
    'retry',
  ];
  assert.deepEqual(seen, new Set([...refusals, ...actions, 'replayed']));
});

test('both refuse the same input, at the same limits', async (t) => {
  const { members, act } = await bothHomes(t);
  const created = record('').lifecycle[0];
  for (const member of members)
    await member.import([record('a'), record('long', { lifecycle: Array(490).fill(created), status: 'draft' })]);
  const withFingerprint = (fields) => creation({ fingerprint: { ...record('').fingerprint, ...fields } });
  const nested = (depth) => JSON.parse(`${'['.repeat(depth)}${']'.repeat(depth)}`);
  const image = (bytes) => ({ action: 'attach', image: 'i', kind: 'reference', bytes: bytes.toString('base64') });
  const refused = [
    { action: 'acknowledge' },
    { action: 'claimFix' },
    { action: 'verify' },
    { action: 'dismiss', operationId: '' },
    { action: 'dismiss', reason: 'x'.repeat(2001) },
    { action: 'dismiss', actorName: 7 },
    { action: 'reply', message: ' \n' },
    { action: 'edit', comment: '😀'.repeat(5001), previous: '' },
    { action: 'compare', rev: 1, changes: [{ property: 'top' }] },
    image(Buffer.from('<svg/>')),
    creation({ status: 'verified' }),
    creation({ viewport: 'wide' }),
    creation({ timestamp: 0 }),
    creation({ route: null }),
    creation({ qualityCheck: { score: 'clear' } }),
    withFingerprint({ tagName: '' }),
    withFingerprint({ stableClasses: [1] }),
    withFingerprint({ siblingIndex: 1.5 }),
    withFingerprint({ cssModules: [{ raw: 'x' }] }),
  ];
  for (const action of refused) assert.equal((await act(action.annotation ? 'b' : 'a', action)).code, 'invalid_input');
  assert.equal((await act('long', { action: 'submit' })).code, 'history_full');
  assert.equal((await act('a', { action: 'dismiss', projectId: 'prj_other' })).code, 'wrong_project');
  assert.equal((await act('c', creation({ comment: '😀'.repeat(5000) }))).status, 200);
  assert.equal((await act('d', withFingerprint({ future: nested(50) }))).status, 200);
});
