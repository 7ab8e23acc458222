//! What the review board keeps and asks for: decks, and the posts of a column.

mod column;
mod deck;

pub use deck::SavedDeck;
