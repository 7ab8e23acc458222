use super::found::Styles;
use super::subject::Subject;

pub fn resolve(_: &Subject<'_>) -> Styles {
    Styles::default()
}
