use super::addition::add;
use super::calls_plugin;
use super::removal::remove;
use crate::setup::stack::bundler::Bundler;

const IMPORT: &str = "import { remarq } from './remarq.plugin.mjs'";

/// `«…»` marks what is added, and `IMPORT` stands for the import.
#[track_caller]
fn adds_and_removes(bundler: Bundler, marked: &str) {
    let marked = marked.replace("IMPORT", IMPORT);
    let before: String = marked.split(['«', '»']).step_by(2).collect();
    let after = marked.replace(['«', '»'], "");
    assert_eq!(add(&before, bundler.hook()).as_ref(), Some(&after));
    assert!(calls_plugin(&after) && !calls_plugin(&before));
    assert_eq!(remove(&after, bundler.hook()), Some(before));
}

#[test]
fn the_call_joins_the_list_in_the_files_own_style() {
    for config in [
        "import a from 'a' // why\n«IMPORT\n»\nexport default defineConfig({ plugins: [a()«, remarq()»] })\n",
        "import a from 'a';\r\n«IMPORT;\r\n»export default {\r\n\tplugins: [\r\n\t\ta(), // one\r\n«\t\tremarq(),\r\n»\t],\r\n};",
        "import a from 'a'\n«IMPORT\n»export default {\n  'plugins': [\n    a()«,\n    remarq()»\n  ]\n}",
        "import 'a'\n«IMPORT\n»const c = { ...base, plugins: [«remarq()»] } satisfies C\nexport default c",
        "import 'a'\n«IMPORT\n»export default defineConfig(({ mode }) => ({ plugins: [...all«, remarq()»] }))",
        "import 'a'\n«IMPORT\n»export default async () => { const e = 1; return { plugins: [a«, remarq()»] } }",
    ] {
        adds_and_removes(Bundler::Vite, config);
    }
}

#[test]
fn what_is_missing_of_the_list_is_made() {
    adds_and_removes(Bundler::Vite, "\u{feff}«IMPORT;\n\n»export default {«\n  plugins: [remarq()],\n»};");
    adds_and_removes(
        Bundler::Nuxt,
        "«IMPORT\n\n»export default defineNuxtConfig({\n  a: 1,\n«  vite: { plugins: [remarq()] },\n»})",
    );
    adds_and_removes(
        Bundler::Nuxt,
        "«IMPORT\n\n»export default defineNuxtConfig({ vite: { a: 1«, plugins: [remarq()]» } })",
    );
}

#[test]
fn an_export_is_wrapped_whatever_it_is() {
    adds_and_removes(
        Bundler::Next,
        "import type { C } from 'next';\n«IMPORT;\n»export default «remarq(»withMDX(config)«)»;",
    );
    adds_and_removes(
        Bundler::Webpack,
        "const p = require(\"p\");\n«const { remarq } = require(\"./remarq.plugin.mjs\");\n»module.exports = «remarq(»() => [{}]«)»;",
    );
    adds_and_removes(
        Bundler::Next,
        "// @ts-check\n«IMPORT\n\n»/** @type {C} */\nconst c = {}\nexport default «remarq(»c«)»",
    );
}

#[test]
fn an_unusual_config_is_left_alone() {
    for config in [
        "export default mergeConfig(base, { plugins: [] })",
        "export default { plugins }",
        "export default { ...base }",
        "export default { plugins: [], ...base }",
        "export default () => { if (a) return b; return { plugins: [] } }",
        "const a = b, b = a; export default a",
        "export { default } from './base.js'",
        "export default { plugins: [",
        &format!("export default {}", "[".repeat(100_000)),
    ] {
        assert_eq!(add(config, Bundler::Vite.hook()), None, "{config}");
    }
}

#[test]
fn an_emptied_list_stays_where_it_means_something() {
    for config in ["export default { ...base, plugins: [CALL] }", "const c = { plugins: [CALL] }; c.plugins.push(a)"] {
        let with_plugin = format!("{IMPORT}\n{}", config.replace("CALL", "remarq()"));
        assert_eq!(remove(&with_plugin, Bundler::Vite.hook()), Some(config.replace("CALL", "")));
    }
}

#[test]
fn a_call_that_cannot_be_cut_out_stays() {
    let config = format!("{IMPORT}\nexport default {{ plugins: [isDev && remarq()] }}");
    assert_eq!(remove(&config, Bundler::Vite.hook()), None);
}
