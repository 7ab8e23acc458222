//! Seeded random input for the readers of styles, and input that would multiply their work.

use std::sync::Arc;

use proptest::prelude::*;

use super::catalog::Catalog;
use super::expansion::Expansion;
use super::file::StyleFile;
use crate::core::base::ProjectPath;
use crate::core::testing::seeded;

const SAMPLES: [(&str, &str); 7] = [
    ("a.css", "@import url(b.css);\n.é, a[b='{'] { color: red; /* 😀 */\r\n&:is(.b, .c) { top: 0 !important } }"),
    ("a.scss", "$é: a;\n@mixin m($x: 1) { @if $x == a { top: $x } @content }\n.#{$é} { @include m(a) { left: 0 } }"),
    ("a.sass", "=m($x)\n  top: $x\n/* é\n  b\n@each $n in a, b\n  .#{$n}\n    +m(1)\n    @apply hover:p-2"),
    ("a.less", "@é: 1;\n.m(@x; @y: 2) when (@x) { top: @x }\n.@{é} { .m(1); #n > .m; }"),
    (
        "a.vue",
        "<p style='top: {{ é }}' :style=\"{top: 1}\" style:é={a}>\n<style lang=scss scoped>:deep(a){top:0}</style>",
    ),
    (
        "a.jsx",
        "const A = styled.a`top: ${é};\n${p => p && css`left: 0;`}\n${'a: é'}`;\n<A sx={{px: [1], '&:é': b()}}/>",
    ),
    ("tailwind.config.js", "export default { theme: { extend: { colors: { é: { DEFAULT: ['a'] } } } } }"),
];
const PIECE: &str =
    "(/\\*|//|#\\{|@\\{|\\$\\{|url\\(|<style>|<!--|:is\\(|[(){}\\[\\]'\"`\\\\;:,&@$%.+= \n\r\0é😀\u{feff}])";

fn expand(file: &str, text: &str) -> Option<Arc<Expansion>> {
    let file = Arc::new(StyleFile::parse(&ProjectPath::parse(file)?, text.as_bytes())?);
    Some(Catalog::new(vec![Arc::clone(&file)]).expansion(&file))
}

fn lines_of(file: &str, text: &str) -> Vec<(String, u32)> {
    let expansion = expand(file, text).unwrap();
    let declarations = expansion.blocks.iter().flat_map(|block| &block.declarations);
    declarations.map(|declared| (declared.property.clone(), declared.line)).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_gives_only_lines_that_it_has(
        (file, sample) in prop::sample::select(&SAMPLES),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, PIECE), 0..5),
    ) {
        let mut letters: Vec<char> = sample.chars().collect();
        for (at, length, piece) in damage {
            let at = at.index(letters.len());
            letters.splice(at..letters.len().min(at + length), piece.chars());
        }
        let text: String = letters.into_iter().collect();
        let last = text.replace("\r\n", "\n").split(['\n', '\r']).count() as u32;
        for block in expand(file, &text).iter().flat_map(|expansion| &expansion.blocks) {
            prop_assert!(block.declarations.iter().all(|declared| (1..=last).contains(&declared.line)));
        }
    }
}

#[test]
fn a_byte_order_mark_and_other_line_ends_change_nothing() {
    for (file, text) in &SAMPLES[..6] {
        let clean = text.replace("\r\n", "\n");
        assert!(!lines_of(file, &clean).is_empty(), "{file}");
        assert_eq!(
            lines_of(file, &format!("\u{feff}{}", clean.replace('\n', "\r\n"))),
            lines_of(file, &clean),
            "{file}"
        );
    }
}

#[test]
fn work_that_multiplies_comes_to_an_end() {
    let endless = "@mixin m { @include m; @include m; }\n.a { top: 0; @include m; }";
    assert_eq!(lines_of("a.scss", endless), [("top".into(), 2)]);
    let doubling = format!("$a: x;{}.a {{ top: $a }}", "$a: $a $a;".repeat(100));
    assert_eq!(lines_of("a.scss", &doubling), [("top".into(), 1)]);
    assert_eq!(lines_of("a.css", &format!("{}top: 0", "a{".repeat(100_000))), []);
}
