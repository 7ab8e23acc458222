//! What a comment is about, as far as its English words tell.

/// How words start, and parts of the names of the properties that they speak of.
const TOPICS: [(&str, &str); 14] = [
    (
        "spac gap pad margin tight cramp crowd breath squish squeez close apart near far room indent dense touch gutter",
        "padding margin gap inset",
    ),
    (
        "colo contrast dark light bright faint pale wash dull muted tint shade hue gray grey red green blue yellow orange purple pink black white brand theme read",
        "color background fill stroke opacity",
    ),
    ("big small larg tiny huge size shrink enlarg read", "font width height padding"),
    ("wid narrow tall short height stretch thin full", "width height flex grid max min"),
    ("font typeface bold weight heav italic serif mono", "font"),
    ("leading line-height tracking kern upper lower caps capital shout", "line-height letter-spacing text-transform"),
    ("round corner radius sharp pill square circ", "radius"),
    ("border outline divider separator line rule stroke ring focus thick thin", "border outline box-shadow"),
    ("shadow elevat flat glow", "shadow filter"),
    (
        "align cent left right top bottom middle move offset baseline",
        "align justify place margin position inset top left right bottom",
    ),
    ("column row grid stack wrap side layout order", "grid flex display column gap order"),
    (
        "overflow clip cut truncat ellips scroll wrap overlap behind cover hid",
        "overflow white-space z-index position clamp",
    ),
    ("underlin link strik", "text-decoration"),
    ("anim transition slow fast jump flicker", "transition animation transform"),
];
const ABOUT_WORDS: &str =
    "say typo spell word text copy label renam call read translat phras caption title heading placeholder plural";

pub struct Topics {
    words: Vec<String>,
    properties: Vec<&'static str>,
}

impl Topics {
    pub fn of(comment: &str) -> Self {
        let lower = comment.to_lowercase();
        let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric() && c != '-').map(str::to_owned).collect();
        let spoken = TOPICS.iter().filter(|(starts, _)| has_any(&words, starts));
        Self { properties: spoken.flat_map(|(_, parts)| parts.split(' ')).collect(), words }
    }

    /// Whether the comment speaks of this property, or names this token or state.
    pub fn covers(&self, name: &str) -> bool {
        self.properties.iter().any(|part| name.contains(part)) || self.names(name)
    }

    pub fn names(&self, name: &str) -> bool {
        self.words.iter().any(|word| word.len() > 2 && name.split(['-', ' ']).any(|part| part == word) || word == name)
    }

    /// Whether it may be about these words of the page.
    pub fn covers_text(&self, text: &str) -> bool {
        let lower = text.to_lowercase();
        let quotes = lower
            .split(|c: char| !c.is_alphanumeric())
            .any(|part| part.len() > 3 && self.words.iter().any(|word| word == part));
        quotes || has_any(&self.words, ABOUT_WORDS)
    }
}

fn has_any(words: &[String], starts: &str) -> bool {
    starts.split(' ').any(|start| words.iter().any(|word| word.starts_with(start)))
}
