//! What the review board keeps and asks for: decks, and the posts of a column.

#[path = "../queue/posts.rs"]
mod column;
#[path = "../annotation/deck.rs"]
mod deck;

pub use deck::SavedDeck;
