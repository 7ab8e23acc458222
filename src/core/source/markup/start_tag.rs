//! The attributes of a start tag in any dialect, with each expression kept as it is written.

pub struct Attribute<'a> {
    pub name: &'a str,
    /// With its quotes or braces.
    written: &'a str,
}

impl<'a> Attribute<'a> {
    pub fn all_of(start_tag: &'a str) -> Vec<Self> {
        let inner = start_tag.trim_end_matches('>').trim_end_matches('/');
        let attribute = |piece: &'a str| {
            let (name, written) = piece.split_once('=').unwrap_or((piece, ""));
            Self { name, written }
        };
        pieces(inner).into_iter().skip(1).map(attribute).collect()
    }

    /// Its value, unless code has a part in that.
    pub fn literal(&self) -> Option<&'a str> {
        let is_computed = self.name.contains(':') || self.written.contains(['{', '<']);
        (!is_computed).then(|| self.written.trim_matches(['"', '\'']))
    }

    /// Its value without what a formatter may change.
    pub fn essence(&self) -> String {
        self.written.replace(|c: char| c.is_whitespace() || "\"'`{}();,".contains(c), "")
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        let words = self.written.split(|c: char| !c.is_alphanumeric() && !"-_:".contains(c));
        words.filter(|word| !word.is_empty())
    }
}

/// Splits at the white space that is outside all quotes and braces.
fn pieces(text: &str) -> Vec<&str> {
    let (mut depth, mut quote) = (0_usize, None);
    let is_gap = |character: char| {
        match character {
            _ if quote.is_some() => quote = quote.filter(|&open| open != character),
            '"' | '\'' | '`' => quote = Some(character),
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => return depth == 0 && character.is_whitespace(),
        }
        false
    };
    text.split(is_gap).filter(|piece| !piece.is_empty()).collect()
}
