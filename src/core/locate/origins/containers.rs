use super::found::Container;
use super::subject::Subject;

pub fn resolve(_: &Subject<'_>) -> Vec<Container> {
    Vec::new()
}
