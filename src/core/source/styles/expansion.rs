//! All the rules that a build makes of one file.

use std::collections::HashMap;
use std::sync::Arc;

use super::block::Block;
use super::file::StyleFile;
use super::text::{HOLE, fills};

pub struct Expansion {
    pub entry: Arc<StyleFile>,
    /// In the order in which they reach the page.
    pub blocks: Vec<Block>,
    /// The packages that it imports, once for each import.
    pub libraries: Vec<String>,
    by_key: HashMap<String, Vec<usize>>,
    with_holes: Vec<usize>,
}

impl Expansion {
    pub fn new(entry: Arc<StyleFile>, mut blocks: Vec<Block>, libraries: Vec<String>) -> Self {
        blocks.retain(|block| !block.declarations.is_empty());
        let (mut by_key, mut with_holes) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (index, block) in blocks.iter().enumerate() {
            with_holes.extend(block.selector.contains(HOLE).then_some(index));
            block.keys.iter().for_each(|key| by_key.entry(key.clone()).or_default().push(index));
        }
        Self { entry, blocks, libraries, by_key, with_holes }
    }

    /// Those that have, or may have, one of these selectors, in their order.
    pub fn blocks_with(&self, keys: &[String]) -> Vec<&Block> {
        let may_fit =
            |index: &&usize| self.blocks[**index].keys.iter().any(|pattern| keys.iter().any(|key| fills(pattern, key)));
        let exact = keys.iter().filter_map(|key| self.by_key.get(key)).flatten();
        let mut indexes: Vec<usize> = exact.chain(self.with_holes.iter().filter(may_fit)).copied().collect();
        indexes.sort_unstable();
        indexes.dedup();
        indexes.into_iter().map(|index| &self.blocks[index]).collect()
    }

    /// Whether the other has nearly all of its selectors, as what is built from it would.
    pub fn is_contained_in(&self, other: &Self, least: usize) -> bool {
        let plain = self.blocks.iter().filter(|block| !block.is_conditional && !block.is_wrapped);
        let keys: Vec<_> = plain.flat_map(|block| &block.keys).filter(|key| !key.contains(HOLE)).collect();
        let shared = keys.iter().filter(|key| other.by_key.contains_key(**key)).count();
        shared >= least && shared * 5 >= keys.len() * 4
    }
}
