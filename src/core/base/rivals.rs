//! Choosing among several that could each be the one.

/// Nothing when there are several.
pub fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}

/// Keeps those that pass, unless none does. Says whether any did.
pub fn prefer<T>(items: &mut Vec<T>, passes: impl Fn(&T) -> bool) -> bool {
    let has_any = items.iter().any(&passes);
    items.retain(|item| !has_any || passes(item));
    has_any
}
