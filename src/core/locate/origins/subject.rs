use crate::core::annotation::Captured;
use crate::core::locate::place::Place;
use crate::core::locate::sources::Sources;

/// One element whose origins are looked for, in the files as they are now.
pub struct Subject<'a> {
    pub sources: &'a Sources,
    pub captured: Captured<'a>,
    /// What the person said about it, if anything yet.
    pub comment: &'a str,
    /// Its own tag, if that is certain. Where a library drew it, this is the use of the library's component.
    pub place: Option<Place>,
    /// Where its component is used, then where that one is, and so on.
    pub uses: &'a [Place],
}
