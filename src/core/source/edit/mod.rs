//! Small edits that remarq makes by itself: words, class names and style values.
//!
//! What is asked comes from a page, and so from any script on it. Each edit therefore reads the file anew, writes only
//! where that shows words, classes or a declaration, and reads its own result to see that nothing else has changed.

mod classes;
mod declaration;
mod refusal;
mod splice;
mod value;
mod words;

pub use classes::swap_class;
pub use declaration::{Setting, set_values};
pub use refusal::Refusal;
pub use splice::{Splice, Spot};
pub use words::reword;

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod tests;
