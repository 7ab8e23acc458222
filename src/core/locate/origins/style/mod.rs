//! From the rules that won on the page to the lines that their authors wrote.

mod candidate;
mod in_sheets;
mod in_tags;
mod report;
mod resolve;
mod scope;
mod search;
mod theme;
mod value;
mod wanted;

pub use resolve::resolve;

#[cfg(test)]
mod tests;
