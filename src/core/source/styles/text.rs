//! Small operations on CSS text that respect its brackets, strings and escapes.

/// Stands for what only a build knows: an interpolation, or the result of a function.
pub const HOLE: char = '\u{1}';

/// The offsets of the bytes outside brackets and strings. A bracket that opens or closes at that level counts too.
pub fn top_level(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut depth, mut quote, mut escaped) = (0_usize, None, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            _ if quote.is_some() => quote = quote.filter(|&opening| opening != byte),
            b'"' | b'\'' => quote = Some(byte),
            b'(' | b'[' | b'{' => {
                depth += 1;
                return depth == 1;
            }
            b')' | b']' | b'}' => {
                depth = depth.saturating_sub(1);
                return depth == 0;
            }
            _ => return depth == 0,
        }
        false
    })
}

/// The trimmed pieces between top-level marks, without empty ones.
pub fn split(text: &str, mark: u8) -> Vec<&str> {
    let ends = top_level(text).filter(|&(_, byte)| byte == mark).map(|(at, _)| at).chain([text.len()]);
    let mut start = 0;
    let pieces = ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim());
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// At the first top-level colon.
pub fn split_pair(text: &str) -> Option<(&str, &str)> {
    let (colon, _) = top_level(text).find(|&(_, byte)| byte == b':')?;
    Some((text[..colon].trim(), text[colon + 1..].trim()))
}

/// For a text that begins with a bracket: what that holds, and what follows its partner.
pub fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (end, _) = text.starts_with(['(', '{', '[']).then(|| top_level(text).nth(1))??;
    Some((&text[1..end], &text[end + 1..]))
}

/// The name at the start of a text, and the rest.
pub fn leading_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter| !is_name_part(letter)).unwrap_or(text.len()))
}

pub fn is_name_part(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '-' | '_')
}

pub fn unquoted(text: &str) -> &str {
    text.trim().trim_start_matches('~').trim_matches(['"', '\''])
}

/// Whether the text is the pattern with something in place of each hole.
pub fn fills(pattern: &str, text: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once(HOLE) else { return pattern == text };
    let (middle, end) = pattern.rsplit_once(HOLE).unwrap_or(("", pattern));
    let inner = text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    inner.and_then(|inner| middle.split(HOLE).try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}
