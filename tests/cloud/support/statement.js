// Turns a request into one SQL statement, for the part of PostgREST's grammar that remarq and web-remarq use.
// Anything else is refused, so a test cannot pass on syntax that this file merely ignores.

import pg from 'pg';

const { escapeIdentifier: identifier, escapeLiteral: literal } = pg;
const OPERATORS = { eq: '=', neq: '<>', gt: '>', lt: '<', match: '~' };

export class ApiError extends Error {
  constructor(status, code, message) {
    super(message);
    Object.assign(this, { status, code });
  }
}

function unknown(what) {
  throw new ApiError(400, 'PGRST100', `the test gateway does not know ${what}`);
}

function field(text) {
  const [, column, key] = /^([a-z_]+)(?:->>([A-Za-z]+))?$/.exec(text) ?? unknown(`the field ${text}`);
  return key ? `${identifier(column)}->>${literal(key)}` : identifier(column);
}

/** A key of a JSON column is answered under its own name. */
const selected = (text) => `${field(text)} as ${identifier(text.split('->>').at(-1))}`;

/** The items of `(a,b)`. Commas inside quotes or further brackets do not divide. */
function items(text) {
  const [, inner] = /^\((.*)\)$/s.exec(text) ?? unknown(`the list ${text}`);
  const found = [''];
  let depth = 0;
  for (const [token] of inner.matchAll(/"(?:[^"\\]|\\.)*"|./gs)) {
    depth += { '(': 1, ')': -1 }[token] ?? 0;
    if (token === ',' && depth === 0) found.push('');
    else found[found.length - 1] += token;
  }
  return found;
}

/** In a list, a value with a reserved character must be quoted. Outside one, quotes are part of the value. */
function listed(text) {
  if (/^"(?:[^"\\]|\\.)*"$/s.test(text)) return text.slice(1, -1).replace(/\\(.)/gs, '$1');
  return /[,.:*()"\\]/.test(text) ? unknown(`the unquoted value ${text}`) : text;
}

function comparison(name, text, read = (value) => value) {
  const [, not, operator, value] = /^(not\.)?([a-z]+)\.(.*)$/s.exec(text) ?? unknown(`the filter ${text}`);
  let test;
  if (operator === 'in') test = `in (${items(value).map(listed).map(literal)})`;
  else if (operator === 'is' && value === 'null') test = 'is null';
  else test = `${OPERATORS[operator] ?? unknown(`the operator ${operator}`)} ${literal(read(value))}`;
  return `${not ? 'not ' : ''}${field(name)} ${test}`;
}

function logic(operator, list) {
  const condition = (item) => {
    const nested = /^(and|or)(\(.*)$/s.exec(item);
    if (nested) return logic(nested[1], nested[2]);
    const [, name, rest] = /^([^.]+)\.(.*)$/s.exec(item) ?? unknown(`the condition ${item}`);
    return comparison(name, rest, listed);
  };
  return `(${items(list).map(condition).join(` ${operator} `)})`;
}

function parameters(query) {
  const parsed = { select: '*', conditions: ['true'], offset: 0, limit: Number.POSITIVE_INFINITY };
  for (const [name, value] of query) {
    if (name === 'select') parsed.select = value === '*' ? value : value.split(',').map(selected).join();
    else if (name === 'order') parsed.order = value.split(',').map(field).join();
    else if (name === 'on_conflict') parsed.conflict = field(value);
    else if (name === 'limit' || name === 'offset') parsed[name] = /^\d+$/.test(value) ? BigInt(value) : unknown(value);
    else parsed.conditions.push(name === 'and' || name === 'or' ? logic(name, value) : comparison(name, value));
  }
  return { ...parsed, where: parsed.conditions.join(' and ') };
}

/** The statement gives `body`, `returned` and, for a counted read, `total`. */
export function tableStatement({ method, name, query, prefer, body, rowCap }) {
  const table = `public.${identifier(name)}`;
  const { select, where, order, limit, offset, conflict } = parameters(query);
  const answer = (rows, more = '') =>
    `with page as (${rows}) select coalesce(json_agg(page.*), '[]')::text as body, count(*) as returned ${more} from page`;
  if (method === 'GET') {
    const page = `${order ? `order by ${order}` : ''} limit ${Math.min(Number(limit), rowCap)} offset ${offset}`;
    const total = prefer.includes('count=exact') ? `, (select count(*) from ${table} where ${where}) as total` : '';
    return { text: answer(`select ${select} from ${table} where ${where} ${page}`, total), offset: Number(offset) };
  }
  if (order || offset || query.has('limit')) unknown('paging in a write');
  // Supabase loads the safeupdate extension.
  if (method !== 'POST' && where === 'true') throw new ApiError(400, '21000', `${method} requires a WHERE clause`);
  if (method === 'DELETE') return { text: answer(`delete from ${table} where ${where} returning ${select}`) };

  const rows = [JSON.parse(body)].flat();
  const columns = Object.keys(rows[0]).map(identifier);
  const given = `select ${columns} from json_populate_recordset(null::${table}, $1)`;
  const values = [body.trimStart().startsWith('[') ? body : `[${body}]`];
  if (method === 'PATCH') {
    return { text: answer(`update ${table} set (${columns}) = (${given}) where ${where} returning ${select}`), values };
  }
  if (method !== 'POST') unknown(`the method ${method}`);
  const merged = columns.map((column) => `${column} = excluded.${column}`);
  const upsert = prefer.includes('resolution=merge-duplicates')
    ? `on conflict (${conflict}) do update set ${merged}`
    : '';
  return { text: answer(`insert into ${table} (${columns}) ${given} ${upsert} returning ${select}`), values };
}

export const FUNCTIONS = `
  select proname as name, provolatile <> 'v' as "readOnly", coalesce(proargnames, '{}') as names,
    array(select format_type(type, null) from unnest(proargtypes) as type) as types
  from pg_proc where pronamespace = 'public'::regnamespace and not proretset and pronargdefaults = 0`;

/** A function is chosen by its name and the names of its arguments. A scalar is the whole body of the answer. */
export function callStatement({ method, name, query, body }, functions) {
  if (method !== 'POST' || query.size > 0) unknown('a call other than a plain POST');
  const given = Object.keys(JSON.parse(body)).sort().join();
  const found = functions.find((it) => it.name === name && it.names.toSorted().join() === given);
  if (!found) {
    throw new ApiError(404, 'PGRST202', `Could not find the function public.${name}(${given}) in the schema cache`);
  }
  const names = found.names.map(identifier);
  const call = `public.${identifier(name)}(${names.map((argument) => `${argument} := given.${argument}`)})`;
  const record = names.map((argument, index) => `${argument} ${found.types[index]}`);
  const from = names.length > 0 ? `from json_to_record($1) as given (${record})` : '';
  const text = `select coalesce(to_json(${call})::text, 'null') as body ${from}`;
  return { text, values: from ? [body] : [], readOnly: found.readOnly };
}
