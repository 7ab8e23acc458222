// The main job on the Windows build, under Wine. The browser and the MCP client are this system's.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { visit } from '../browser/support/browser.js';
import { record, request, seed } from '../browser/support/records.js';
import { until } from '../browser/support/until.js';
import { EXE, NODE, WindowsProject, windowsPath } from './wine.js';

const SITE = {
  'pages/about/index.html':
    '<!doctype html>\n<link rel="stylesheet" href="/style.css">\n<main>\n  <h1>Windowsil</h1>\n</main>\n',
  'style.css': 'body {\n  margin: 40px;\n}\n\nh1 {\n  color: rgb(200, 0, 0);\n}\n',
};
const PAGE = 'pages/about/index.html';
/** It notes its port, and answers there for as long as it lives. */
const LINGER = `const server = require('http').createServer((request, response) =>
  response.end(() => request.url === '/end' && process.exit()));
server.listen(0, '127.0.0.1', () => require('fs').writeFileSync('port', String(server.address().port)));
`;
const node = (script) => `"${NODE}" ${script} <nul >node.log 2>&1`;

async function withWork(t, files, ...ids) {
  const project = new WindowsProject(t, files);
  project.write('seed.json', JSON.stringify({ version: 1, annotations: ids.map((id) => record(id)) }));
  await project.run('import', 'seed.json');
  return project;
}

const hasStarted = (project) => project.has('port') && project.read('port');
const lingers = (project) =>
  fetch(`http://127.0.0.1:${project.read('port')}/`).then(
    () => true,
    () => false,
  );

test('init registers each editor, keeps line ends, and passes doctor', async (t) => {
  const settings = '{\n  // Ours\n  "servers": {}\n}\n';
  const project = new WindowsProject(t, { ...SITE, '.vscode/mcp.json': settings });
  await project.run('init', '--yes', ...['claude', 'vscode', 'codex'].flatMap((name) => ['--editor', name]));

  assert.match(
    JSON.parse(project.read('.mcp.json')).mcpServers.remarq.command,
    /^\$\{USERPROFILE\}\\\.cargo\\bin\\remarq\.exe$/,
  );
  assert.ok(
    project.read('.codex/config.toml').includes(`'${windowsPath(project.folder)}'`),
    project.read('.codex/config.toml'),
  );
  assert.doesNotMatch(project.read('.vscode/mcp.json'), /[^\r]\n/);
  const { checks } = await project.json('doctor');
  const passed = checks.filter(({ status }) => status === 'ok').map(({ id }) => id);
  for (const id of ['editor-claude', 'editor-vscode', 'editor-codex', 'handshake']) assert.ok(passed.includes(id), id);

  await project.run('init', '--yes', '--remove');
  assert.equal(project.read('.vscode/mcp.json'), settings.replaceAll('\n', '\r\n'));
});

test('a comment in a preview reaches an agent with its lines, and a person verifies the fix', async (t) => {
  const project = new WindowsProject(t, SITE);
  const preview = await project.preview({ target: windowsPath(project.folder) });
  const { page, overlay } = await visit(t, `${new URL(preview.url).origin}/pages/about/`);
  const agent = await project.agent();
  const claiming = agent.call('claim_next');
  await overlay.connection('Agent waiting').waitFor();
  assert.equal(await page.locator('h1').getAttribute('data-remarq-source'), `${PAGE}:4:2`);

  await overlay.comment(page.getByRole('heading'), 'The colour is too loud, and an l is missing');
  const { annotation } = await claiming;
  const { id, source } = annotation;
  assert.deepEqual([source.file, source.line], [PAGE, 4]);
  assert.match(JSON.stringify(annotation), /style\.css/);
  assert.doesNotMatch(JSON.stringify(annotation), /\\\\|\\r/);
  const ticket = await until('the ticket is written', () => project.run('tasks', id));
  assert.ok(ticket.includes(`${PAGE}:4`) && !ticket.includes('\\\\?\\'), ticket);
  assert.equal((await agent.call('status')).project, windowsPath(project.folder));
  // As editors spell it, with the drive in lower case.
  const file = windowsPath(join(project.folder, PAGE)).replace('C:', 'c:');
  assert.equal((await agent.call('list_annotations', { file })).total, 1);

  project.replace(PAGE, 'Windowsil<', 'Windowsill<');
  await agent.call('claim_fix', { id });
  await page.getByRole('heading', { name: 'Windowsill' }).waitFor();
  await overlay.marker('To verify').click();
  await overlay.button('Verify').click();
  await until('it is verified', async () => (await project.json('show', id)).status === 'verified');
});

test('a preview serves nothing from outside its folder, or hidden in it', async (t) => {
  const project = new WindowsProject(t, SITE);
  const { url } = await project.preview();
  const status = async (path) => (await fetch(new URL(`/${encodeURIComponent(path)}`, url))).status;
  assert.equal(await status('style.css'), 200);
  for (const path of ['C:\\windows\\win.ini', '..\\home\\.gitconfig', 'pages\\..\\.remarq\\config.json']) {
    assert.equal(await status(path), 404, path);
  }
});

test('two processes write one store, and two agents never take the same annotation', async (t) => {
  const project = new WindowsProject(t, SITE);
  const servers = [await project.preview(), await project.preview()];
  const ids = Array.from({ length: 40 }, (_, index) => `a${index}`);
  await Promise.all(
    ids.map((id, index) => request(project, servers[index % 2], 'PUT', `/annotations/${id}`, record(id))),
  );
  await servers[0].kill();

  const fixAll = async (agent) => {
    const fixed = [];
    for (;;) {
      const { annotation } = await agent.call('claim_next', { timeoutSeconds: 1 });
      if (!annotation) return fixed;
      await agent.call('claim_fix', { id: annotation.id });
      fixed.push(annotation.id);
    }
  };
  const fixed = await Promise.all([await project.agent('one'), await project.agent('two')].map(fixAll));
  assert.deepEqual(fixed.flat().sort(), ids.sort());
  const mirrored = () => JSON.parse(project.read('.remarq/annotations.json')).annotations;
  await until(
    'the JSON file follows',
    () => mirrored().filter(({ status }) => status === 'fixed_unverified').length === 40,
  );
});

test('the claim of an agent that has ended passes on, and that of a running one does not', async (t) => {
  const project = new WindowsProject(t, SITE);
  await seed(project, await project.preview(), [record('a')]);
  const [first, second] = [await project.agent('first'), await project.agent('second')];
  await first.call('claim_next');
  assert.ok(!(await second.call('claim_next', { timeoutSeconds: 1 })).annotation);
  process.kill(first.client.transport.pid, 'SIGKILL');
  await until('it counts as stalled', async () => (await second.call('status')).stalled === 1);
});

test('a worker runs a .cmd file with the ticket, and what that means to leave running stays', async (t) => {
  const fix = `@echo off\n"${NODE}" fix.js %1 >node.log 2>&1\nstart /b cmd /c linger.cmd <nul >nul 2>&1\necho Fixed %REMARQ_ANNOTATION_ID%\n`;
  const script = "const fs = require('fs');\nfs.writeFileSync(process.argv[2], fs.readFileSync(0));\n";
  const files = { 'fix it.cmd': fix, 'fix.js': script, 'linger.cmd': node('linger.js'), 'linger.js': LINGER };
  const project = await withWork(t, files, 'a');
  await project.start(EXE, 'watch', '--once', '--exec', '"fix it.cmd" "the ticket.md"').exited;

  const annotation = await project.json('show', 'a');
  assert.equal(annotation.status, 'fixed_unverified');
  assert.match(JSON.stringify(annotation), /"Fixed a"/);
  assert.match(project.read('the ticket.md'), /Comment a/);
  await until('it has started', () => hasStarted(project));
  assert.ok(await lingers(project));
  await fetch(`http://127.0.0.1:${project.read('port')}/end`).catch(() => {});
});

test('what a failed command leaves running is ended', async (t) => {
  const fail = '@echo off\nstart /b cmd /c linger.cmd\n:wait\nif not exist port goto wait\necho No luck\nexit 3\n';
  const project = await withWork(t, { 'fail.cmd': fail, 'linger.cmd': node('linger.js'), 'linger.js': LINGER }, 'a');
  assert.equal((await project.start(EXE, 'watch', '--once', '--exec', 'fail.cmd').ended).status, 1);
  assert.match(await project.run('show', 'a'), /No luck/);
  assert.ok(!(await lingers(project)));
});

for (const [how, end, status] of [
  ['its annotation is dismissed', (project) => project.run('dismiss', 'a'), 'dismissed'],
  ['its worker gets Ctrl-C', (_, worker) => worker.kill('SIGINT'), 'pending'],
  ['its worker is killed', (_, worker) => worker.kill(), 'in_progress'],
]) {
  test(`a command is ended when ${how}`, async (t) => {
    const project = await withWork(t, { 'linger.cmd': node('linger.js'), 'linger.js': LINGER }, 'a');
    const worker = project.start(EXE, 'watch', '--exec', 'linger.cmd');
    await until('it has started', () => hasStarted(project));
    assert.ok(await lingers(project));
    await end(project, worker);
    await until('it has ended', async () => !(await lingers(project)));
    assert.equal((await project.json('show', 'a')).status, status);
  });
}

test('the plugin finds remarq through a .cmd file, and stamps with forward slashes', async (t) => {
  const project = new WindowsProject(t, {
    'package.json': '{ "type": "module", "devDependencies": { "vite": "8" } }\n',
    'index.html': '<!doctype html>\n',
    'vite.config.js': 'export default { plugins: [] };\n',
    'bin/remarq.cmd': `@"${windowsPath(EXE)}" %*\n`,
    'build.cmd': node('build.js'),
    'build.js': `import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { remarq } from './remarq.plugin.mjs';
const { code } = await remarq()[0].transform.handler('export default () =>\\r\\n  <b>Hi</b>;', resolve('src/App.jsx'));
writeFileSync('stamped', code);
`,
  });
  await project.run('init', '--yes', '--editor', 'claude');
  project.env.WINEPATH = windowsPath(join(project.folder, 'bin'));
  await project.start('cmd', '/c', 'build.cmd').ended;
  assert.ok(project.has('stamped'), project.read('node.log'));
  assert.match(project.read('stamped'), /data-remarq-source="src\/App\.jsx:2:2"/);
});
