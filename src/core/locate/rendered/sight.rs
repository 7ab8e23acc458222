//! What a name in a template stands for, which depends on the files that led to it.

use super::frames::{Entry, Frames, Stack};
use super::library::{Library, Spot};
use crate::core::source::rendered::{Html, Output};

pub struct Sight<'a, 'files> {
    pub library: &'a mut Library<'files>,
    pub frames: &'a Frames,
    pub spot: Spot,
    pub stack: Stack,
}

impl Sight<'_, '_> {
    /// The definitions of a name in the files that led here, that of the page first.
    pub fn overrides(&mut self, name: &str) -> Vec<Spot> {
        let around = self.frames.outward(self.stack).take_while(|frame| frame.entry != Entry::Apart);
        let mut files: Vec<_> = around.filter_map(|frame| Some(frame.back?.file)).collect();
        files.reverse();
        files.push(self.spot.file);
        files.dedup();
        files.into_iter().flat_map(|file| self.library.defined_in(file, name)).collect()
    }

    /// Where an include or a layout of this name may begin.
    pub fn starts_of(&mut self, name: &str) -> Vec<Spot> {
        let given = self.given(name);
        let files = self.library.called(name, self.spot.file);
        if given.is_empty() && !files.is_empty() {
            return files.into_iter().map(|file| Spot { file, node: 0 }).collect();
        }
        let definitions = if given.is_empty() { self.defined_anywhere(name) } else { given };
        definitions.into_iter().map(Spot::next).collect()
    }

    /// The macros and the templates of custom tags that may draw a value.
    pub fn drawers_of(&mut self, output: &Output) -> Vec<(Spot, Entry)> {
        let mut macros = self.given(&output.name);
        if macros.is_empty() && output.is_call {
            macros = self.defined_anywhere(&output.name);
        }
        let mut starts: Vec<_> = macros.into_iter().map(|definition| (definition.next(), Entry::Named)).collect();
        if output.html == Html::Rendered {
            let drawn = self.library.drawn_by(&output.name, self.spot.file);
            starts.extend(drawn.into_iter().map(|file| (Spot { file, node: 0 }, Entry::Apart)));
        }
        starts
    }

    /// The macros, captures and named slots that are in sight.
    fn given(&mut self, name: &str) -> Vec<Spot> {
        self.overrides(name).into_iter().filter(|&it| self.library.is_define(it)).collect()
    }

    fn defined_anywhere(&mut self, name: &str) -> Vec<Spot> {
        self.library.defined(name).into_iter().filter(|&it| self.library.is_define(it)).collect()
    }
}
