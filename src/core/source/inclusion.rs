//! Which templates Django's custom tags draw. Only their Python names them.

use super::index::Parsed;
use super::skip::Skip;
use crate::core::base::ProjectPath;

const LOADERS: [&str; 3] = ["get_template(", "select_template(", "render_to_string("];

/// Each tag that draws a template, with one that its decorator or its function names. `None` is a computed name.
#[derive(Default)]
pub struct InclusionTags(Vec<(String, Option<String>)>);

impl InclusionTags {
    pub fn drawn_by<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = Option<&'a str>> {
        self.0.iter().filter(move |(name, _)| name == tag).map(|(_, template)| template.as_deref())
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

fn registered(code: &str) -> Option<Vec<(String, Option<String>)>> {
    let (decorator, function) = code.split_once("\ndef ")?;
    let given = decorator.split_once("(name=").or_else(|| decorator.split_once(" name=")).map(|(_, rest)| rest);
    let name = given.and_then(|rest| literals(rest).next()).or(function.split('(').next())?;
    let is_inside = |line: &&str| line.is_empty() || line.starts_with([' ', '\t', ')']);
    let own = decorator.lines().chain(function.lines().skip(1).take_while(is_inside));
    let named = own.clone().flat_map(literals).filter(|literal| literal.ends_with(".html"));
    let mut templates: Vec<_> = named.map(|template| Some(template.to_owned())).collect();
    if templates.is_empty() && own.into_iter().any(|line| LOADERS.iter().any(|loader| line.contains(loader))) {
        templates.push(None);
    }
    Some(templates.into_iter().map(|template| (name.to_owned(), template)).collect())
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

@register.simple_tag
def chosen(spec):
    return get_template(spec.template).render()

@register.simple_tag
def prose(text):
    return markdown(text)

def helper():
    return 'other.html'
";
        let InclusionTags(found) = InclusionTags::parse(&ProjectPath::parse("a.py").unwrap(), code.as_bytes()).unwrap();
        let expected = [("pager", Some("shop/pager.html")), ("rows", Some("rows.html")), ("chosen", None)];
        assert_eq!(found, expected.map(|(tag, template)| (tag.to_owned(), template.map(str::to_owned))));
    }
}
