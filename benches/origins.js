// Whether style origins are found, whether those given as certain are right, and what gathering them costs.
import { launch } from '../tests/browser/support/launch.js';
import { withScope } from '../tests/browser/support/scope.js';

process.env.REMARQ_BIN ??= 'target/release/remarq';
const [{ sampleAll }, { timeLargePage }] = await Promise.all([
  import('./origins/sample.js'),
  import('./origins/speed.js'),
]);

const PARTS = { sample: sampleAll, speed: timeLargePage };
const browser = await launch();
try {
  for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    console.log(await withScope((scope) => PARTS[part](scope, browser)), '\n');
  }
} finally {
  await browser.close();
}
