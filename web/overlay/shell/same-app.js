// Whether an annotation was made in the app that this page belongs to. One app has many origins, and apps take turns on
// one port, so the folder that an app comes from counts first.

/** @import { Annotation, Serving } from '../../common/wire/types.js' */
import { entryFile, fileOf, pathOf } from './route.js';

/** Folders that hold an app's source or its build, and so name no app. */
const STAGE = /^(?:src|public|static|dist|build|out|_site|\.output)$/;
const SOURCE_FOLDER = /^(?:app|pages|routes|layouts|components|lib)$/;
/** What a title gains on one site or at one moment. */
const TITLE_NOISE = /\(\d+\+?\)|\b(?:dev|development|local|preview|staging|stage|qa|beta)\b|[^\p{L}\p{N}]/giu;

/**
 * @param {Pick<Annotation, 'route' | 'fingerprint'>} annotation
 * @param {Serving} serving
 */
export function isSameApp({ route, fingerprint }, serving) {
  const { page, sourceLocation, appFolder, upstream } = fingerprint;
  if (typeof page?.origin !== 'string') return true;
  const stamped = fileOf(sourceLocation);
  const then = appOf(page.entry ?? (isDocument(stamped) ? stamped : null), appFolder, route);
  const now = appOf(entryFile(), serving.appFolder, location.pathname);
  if (then !== null && now !== null) return then === now;
  // Without a record of the document, the element's own file may tell. It may also be a shared package's.
  const elementHome = stamped && then === null ? homeOf(stamped, route) : null;
  if (elementHome !== null && elementHome === now) return true;

  const servers = upstream ? [serving.upstream ?? location.origin] : [serving.upstream, location.origin];
  const isSameServer = servers.some((server) => server && portOf(server) === portOf(upstream ?? page.origin));
  const isSameTitle = plainTitle(page.title) === plainTitle(document.title);
  const isStranger = elementHome !== null && now !== null && !showsFilesOf(elementHome);
  return isStranger ? isSameServer && isSameTitle : isSameServer || isSameTitle;
}

/** @param {string | undefined} file */
const isDocument = (file) => /\.html?$/i.test(file ?? '');

/**
 * @param {unknown} entry The file that the document comes from.
 * @param {unknown} folder Where its dev server was started.
 * @param {string} route
 */
function appOf(entry, folder, route) {
  if (typeof entry === 'string') return homeOf(entry, route);
  return typeof folder === 'string' ? withoutStages(folder.split('/')) : null;
}

/**
 * The folder of the app that a file belongs to.
 * @param {string} file
 * @param {string} route
 */
function homeOf(file, route) {
  const folders = file.split('/').slice(0, -1);
  if (isDocument(file)) {
    const steps = pathOf(route).split('/');
    while (folders.length && steps.includes(folders[folders.length - 1])) folders.pop();
    return withoutStages(folders);
  }
  const end = folders.includes('src') ? folders.indexOf('src') : folders.findIndex((name) => SOURCE_FOLDER.test(name));
  return withoutStages(end < 0 ? folders : folders.slice(0, end));
}

/** @param {string[]} folders */
const withoutStages = (folders) => folders.filter((name) => !STAGE.test(name)).join('/');

/** @param {string} home */
const showsFilesOf = (home) => Boolean(document.querySelector(`[data-remarq-source^="${CSS.escape(home)}/"]`));

/**
 * A phone and a laptop know one server by different names.
 * @param {unknown} origin
 */
const portOf = (origin) => /:\d+$/.exec(String(origin))?.[0] ?? origin;

/** @param {unknown} title */
const plainTitle = (title) => String(title).replace(TITLE_NOISE, '').toLowerCase();
