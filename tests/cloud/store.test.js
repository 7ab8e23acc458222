// What every store owes the core, asked of both through the real binary.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { until } from '../browser/support/until.js';
import { Member } from './support/member.js';
import { creation, eventTypes, ids, PICTURE, record, records } from './support/records.js';
import { startTeam } from './support/teams.js';

const STORES = {
  SQLite: async (t) => new Member(t, {}),
  PostgreSQL: async (t) => (await startTeam(t)).member(),
};

for (const [name, open] of Object.entries(STORES)) {
  describe(name, () => {
    test('a record comes back as it was sent, and changes only over its revision', async (t) => {
      const http = await (await open(t)).endpoint();
      const sent = record('a', { comment: `'; drop table annotations; -- \\ "é" 😀\n%s` });
      sent.fingerprint.future = { nested: [1, null, 'x'] };
      sent.lifecycle[0].future = true;
      const created = await http.ok('PUT', '/annotations/a', sent);
      assert.deepEqual((await http.ok('GET', '/store')).store.annotations, [{ ...sent, rev: 1 }]);

      assert.equal((await http.send('PUT', '/annotations/a', sent)).status, 428);
      const changed = await http.ok('PUT', '/annotations/a', { ...sent, comment: 'New' }, { 'if-match': '1' });
      assert.ok(changed.rev > created.rev);
      for (const method of ['PUT', 'DELETE']) {
        const { status, body } = await http.send(method, '/annotations/a', sent, { 'if-match': '1' });
        assert.deepEqual([status, body.details.current.comment, body.details.rev], [409, 'New', 2]);
      }
      await http.ok('DELETE', '/annotations/a', undefined, { 'if-match': '2' });
      assert.deepEqual((await http.ok('GET', '/store')).store.annotations, []);
    });

    test('lists filter, count and page', async (t) => {
      const member = await open(t);
      await member.import([
        record('late', { timestamp: 9, route: '/a,b.(c)*%"', file: 'src\\100%_(x)*.tsx' }),
        record('draft', { timestamp: 2, status: 'draft', viewport: '390x800', viewportBucket: 300 }),
        record('done', { timestamp: 3, status: 'verified', route: `/${'é'.repeat(2000)}` }),
        record('early', { timestamp: 1 }),
      ]);
      const agent = await member.agent();
      for (const [filter, expected, total = expected.length] of [
        [{}, ['early', 'draft', 'done', 'late']],
        [{ limit: 2, offset: 1 }, ['draft', 'done'], 4],
        [{ offset: 9 }, [], 4],
        [{ status: ['pending', 'verified'], limit: 2 }, ['early', 'done'], 3],
        [{ status: 'dismissed' }, []],
        [{ viewportBucket: 300 }, ['draft']],
        [{ route: '/a,b.(c)*%"' }, ['late']],
        [{ route: `/${'é'.repeat(2000)}` }, ['done']],
        [{ file: 'src/100%_(x)*' }, ['late']],
        [{ file: 'F%m' }, []],
        [{ file: 'Form', status: 'pending' }, ['early']],
      ]) {
        const list = await agent.call('list_annotations', filter);
        assert.deepEqual([ids(list.annotations), list.total], [expected, total], JSON.stringify(filter));
      }
      assert.equal((await member.json('show', 'arl')).id, 'early');
    });

    test('the queue gives the longest pending first, and a standing claim again', async (t) => {
      const member = await open(t);
      await member.import([
        record('b', { timestamp: 2 }),
        record('a', { timestamp: 1 }),
        record('d', { status: 'draft' }),
      ]);
      const agent = await member.agent();
      const next = async (operationId) =>
        (await agent.call('claim_next', { timeoutSeconds: 0, operationId })).annotation?.id;
      assert.deepEqual([await next('one'), await next('one')], ['a', 'a']);
      await agent.call('release', { id: 'a' });
      assert.deepEqual([await next(), await next(), await next()], ['b', 'a', undefined]);
    });

    test('a step is replayed by its own operation id, and refused to any other', async (t) => {
      const member = await open(t);
      await member.import([record('a')]);
      const agent = await member.agent();
      const claim = (operationId) => agent.attempt('acknowledge', { id: 'a', operationId });
      assert.deepEqual(await claim('mine'), { ok: true, status: 'in_progress', rev: 2 });
      assert.equal((await claim('yours')).code, 'invalid_transition');
      await agent.call('claim_fix', { id: 'a' });
      assert.deepEqual(await claim('mine'), {
        ok: true,
        status: 'fixed_unverified',
        rev: 3,
        replayed: true,
        superseded: true,
      });
      assert.deepEqual(eventTypes(await agent.call('get_annotation', { id: 'a' })), [
        'created',
        'acknowledged',
        'fix_claimed',
      ]);
      assert.equal((await agent.attempt('get_annotation', { id: 'b' })).code, 'annotation_not_found');
    });

    test('the change log tells every step in order, to another process', async (t) => {
      const member = await open(t);
      const [http, events, agent] = [await member.endpoint(), await member.watch(), await member.agent()];
      await http.act('a', { ...creation(), operationId: 'make' });
      await agent.call('reply', { id: 'a', message: 'How much?', question: true });
      assert.deepEqual((await http.ok('POST', '/posts', { source: { kind: 'question' } })).total, 1);
      await http.act('a', { action: 'reply', message: '16px' });
      assert.equal((await agent.call('watch_annotations')).total, 1);
      await http.act('a', { action: 'delete' });
      await until('the deletion is told', () => events.at(-1)?.type === 'deleted');
      const told = events.map(({ type }) => type);
      assert.deepEqual(told, ['created', 'acknowledged', 'question', 'reopened', 'reply', 'deleted']);

      const late = await http.act('a', { ...creation(), operationId: 'make' });
      assert.deepEqual([late.replayed, late.view], [true, null]);
    });

    test('any text is a search, in any script', async (t) => {
      const member = await open(t);
      const comments = {
        fr: 'Le café est fermé',
        zh: '按钮太小了',
        ja: 'ボタンの色を変更',
        en: 'Save',
        ru: 'КНОПКА 16px',
      };
      const file = 'src/PriceCard.tsx';
      await member.import(Object.entries(comments).map(([id, comment]) => record(id, { comment, file })));
      const agent = await member.agent();
      await agent.call('reply', { id: 'ja', message: 'Which shade?' });
      const found = async (query) => ids((await agent.call('search_annotations', { query })).annotations);
      const hits = {
        'CAFE ferm': 'fr',
        'cafe\u0301': 'fr',
        按钮: 'zh',
        色: 'ja',
        ボタン: 'ja',
        shade: 'ja',
        кноп: 'ru',
        '16px': 'ru',
      };
      for (const [query, id] of Object.entries(hits)) assert.deepEqual(await found(query), [id], query);
      assert.equal((await found('save'))[0], 'en', "a comment outranks an element's text");
      for (const query of ['PriceCard.tsx', 'card']) assert.equal((await found(query)).length, 5, query);
      for (const query of [
        '',
        '"',
        "a' & (",
        '*',
        ':*',
        '!x | y',
        '\\',
        '-\0',
        '钮按',
        'x'.repeat(9000),
        'q-'.repeat(4000),
      ]) {
        assert.deepEqual(await found(query), [], query.slice(0, 20));
      }
    });

    test("a column's pages stay in place while the store changes", async (t) => {
      const member = await open(t);
      await member.import([...records(45, { author: 'Ada' }), record('other', { author: 'Bo' })]);
      const http = await member.endpoint();
      const seen = [];
      for (let after; after !== null; ) {
        const page = await http.ok('POST', '/posts', { source: { kind: 'user', name: 'ada' }, after });
        seen.push(...page.views.map((view) => view.annotation.id));
        await http.ok('DELETE', `/annotations/${seen.at(-2)}`);
        after = page.next;
      }
      assert.deepEqual(seen, ids(records(45)).reverse());
    });

    test('a column finds its file or author in any letter case, and with any accents', async (t) => {
      const member = await open(t);
      await member.import([
        record('a', { author: 'Émile', file: 'pages/kits.html' }),
        record('b', { author: 'Zoe\u0308', file: 'src/Café.tsx' }),
        record('c', { file: 'src/100%.tsx' }),
      ]);
      const http = await member.endpoint();
      for (const [source, expected] of [
        [{ kind: 'file', file: 'Kits' }, ['a']],
        [{ kind: 'file', file: 'CAFE.' }, ['b']],
        [{ kind: 'file', file: '%' }, ['c']],
        [{ kind: 'file', file: `"'{` }, []],
        [{ kind: 'user', name: 'émile' }, ['a']],
        [{ kind: 'user', name: 'EMILE' }, ['a']],
        [{ kind: 'user', name: 'zoë' }, ['b']],
        [{ kind: 'user', name: 'Designer' }, ['c']],
        [{ kind: 'user', name: 'Emil' }, []],
      ]) {
        const { views } = await http.ok('POST', '/posts', { source });
        assert.deepEqual(ids(views.map((view) => view.annotation)), expected, JSON.stringify(source));
      }
    });

    test('images stay with their annotation, through export and import too', async (t) => {
      const member = await open(t);
      const http = await member.endpoint();
      await http.act('a', creation());
      const largest = Buffer.concat([PICTURE], 4 << 20);
      await http.ok('PUT', '/annotations/a/images/old?kind=before', PICTURE);
      await http.ok('PUT', '/annotations/a/images/new?kind=before', largest);
      assert.equal((await http.send('GET', '/annotations/a/images/old')).status, 404);

      const exported = await http.ok('GET', '/export');
      await http.ok('DELETE', '/annotations');
      assert.equal((await http.send('GET', '/annotations/a/images/new')).status, 404);
      assert.equal((await http.ok('POST', '/import', exported)).added, 1);
      assert.ok(largest.equals(await http.ok('GET', '/annotations/a/images/new')));
    });

    test('decks keep their order, and change only over their revision', async (t) => {
      const http = await (await open(t)).endpoint();
      const save = (id, title, expectedRevision) =>
        http.send('PUT', `/decks/${id}`, { deck: { id, title, columns: [] }, expectedRevision });
      for (const id of ['z', 'a', 'm']) await save(id, 'First');
      assert.equal((await save('z', 'Second', 1)).body.revision, 2);
      assert.equal((await save('z', 'Third', 1)).body.code, 'deck_conflict');
      await http.ok('DELETE', '/decks/a?expectedRevision=1');
      const { decks } = await http.ok('GET', '/decks');
      assert.deepEqual(
        decks.map(({ deck }) => `${deck.id} ${deck.title}`),
        ['z Second', 'm First'],
      );
    });
  });
}
