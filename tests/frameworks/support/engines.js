// Renders a page of one of `apps/templates/` with the engine's own package.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import Handlebars from 'handlebars';
import { Liquid } from 'liquidjs';
import nunjucks from 'nunjucks';

const input = readFileSync(new URL('../apps/templates/data.json', import.meta.url), 'utf8');
const data = JSON.parse(input);
/** The system's packages are installed for this one, whichever comes first in the path. */
const PYTHON = process.env.PYTHON ?? '/usr/bin/python3';

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, input, encoding: 'utf8' });

export const ENGINES = {
  django: (folder, page) => run(folder, PYTHON, 'render.py', page),
  jinja: (folder, page) => run(folder, PYTHON, 'render.py', page),
  blade: (folder, page) => run(folder, 'php', 'render.php', page),
  php: (folder, page) => run(folder, 'php', `${page}.php`),
  erb: (folder, page) => run(folder, 'ruby', 'render.rb', page),
  hugo(folder, page) {
    execFileSync('hugo', ['--quiet'], { cwd: folder });
    return readFileSync(join(folder, 'public', page, 'index.html'), 'utf8');
  },
  liquid: (folder, page) => new Liquid({ root: join(folder, 'views'), extname: '.liquid' }).renderFileSync(page, data),
  nunjucks: (folder, page) => nunjucks.configure(join(folder, 'views')).render(`${page}.njk`, data),
  handlebars(folder, page) {
    const engine = Handlebars.create();
    for (const name of readdirSync(join(folder, 'views'))) {
      engine.registerPartial(basename(name, '.hbs'), readFileSync(join(folder, 'views', name), 'utf8'));
    }
    return engine.compile(`{{> ${page}}}`)(data);
  },
};
