//! Which templates Django's custom tags draw. Only their Python names them.

use super::index::Parsed;
use super::skip::Skip;
use crate::core::base::ProjectPath;

/// Each tag's name, and a template that its decorator or its function names.
#[derive(Default)]
pub struct InclusionTags(Vec<(String, String)>);

impl InclusionTags {
    pub fn drawn_by<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(name, _)| name == tag).map(|(_, template)| template.as_str())
    }
}

impl Parsed for InclusionTags {
    fn is_kept_of(path: &ProjectPath) -> bool {
        path.ends_with(".py") && path.split('/').any(|folder| folder == "templatetags")
    }

    fn parse(_: &ProjectPath, bytes: &[u8]) -> Result<Self, Skip> {
        let code = String::from_utf8_lossy(bytes);
        Ok(Self(code.split("\n@register.").skip(1).filter_map(registered).flatten().collect()))
    }
}

fn registered(code: &str) -> Option<Vec<(String, String)>> {
    let (decorator, function) = code.split_once("\ndef ")?;
    let given = decorator.split_once("(name=").or_else(|| decorator.split_once(" name=")).map(|(_, rest)| rest);
    let name = given.and_then(|rest| literals(rest).next()).or(function.split('(').next())?;
    let is_inside = |line: &&str| line.is_empty() || line.starts_with([' ', '\t', ')']);
    let own = decorator.lines().chain(function.lines().skip(1).take_while(is_inside));
    let templates = own.flat_map(literals).filter(|literal| literal.ends_with(".html"));
    Some(templates.map(|template| (name.to_owned(), template.to_owned())).collect())
}

fn literals(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_draws_what_its_own_lines_name() {
        let code = "register = Library()\n
@register.inclusion_tag('shop/pager.html', takes_context=True)\r
def pager(context):\r
    return context\r
\r
@register.tag(name=\"rows\")
def rows_tag(parser, token):

    return Node(parser, template_name=\"rows.html\")

def helper():
    return 'other.html'
";
        let InclusionTags(found) = InclusionTags::parse(&ProjectPath::parse("a.py").unwrap(), code.as_bytes()).unwrap();
        let expected = [("pager", "shop/pager.html"), ("rows", "rows.html")];
        assert_eq!(found, expected.map(|(tag, template)| (tag.to_owned(), template.to_owned())));
    }
}
