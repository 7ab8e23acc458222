//! What one Rust file refers to and defines, read from its syntax. Code for tests is left out.

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemImpl, ItemMod, ItemUse, Macro, Type, UseTree, Visibility};

pub type Name = Vec<String>;

#[derive(Default)]
pub struct Reading {
    /// Each path that it imports or spells out, with the inline modules that stand around it.
    pub paths: Vec<(Name, Name)>,
    pub types: Vec<String>,
    /// The types that it gives methods of their own.
    pub extended: Vec<String>,
    pub macros: Vec<String>,
    /// The modules that it declares for tests alone.
    pub test_modules: Vec<String>,
    /// Whether it has a `#[path]` or a `cfg` for one system.
    pub attributes: Vec<String>,
    within: Name,
}

impl Reading {
    pub fn of(code: &str) -> Self {
        let mut reading = Self::default();
        reading.visit_file(&syn::parse_file(code).unwrap());
        reading
    }

    fn note(&mut self, path: Name) {
        self.paths.push((self.within.clone(), path));
    }

    fn note_tree(&mut self, mut prefix: Name, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                prefix.push(step.ident.to_string());
                self.note_tree(prefix, &step.tree);
            }
            UseTree::Group(group) => group.items.iter().for_each(|item| self.note_tree(prefix.clone(), item)),
            UseTree::Name(last) => self.note([prefix, vec![last.ident.to_string()]].concat()),
            UseTree::Rename(last) => self.note([prefix, vec![last.ident.to_string()]].concat()),
            UseTree::Glob(_) => self.note(prefix),
        }
    }

    /// A macro's arguments are not parsed, so paths are picked out of its tokens.
    fn note_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Name::new(), 0);
        for token in tokens.into_iter().map(Some).chain([None]) {
            if matches!(&token, Some(TokenTree::Punct(mark)) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            let goes_on = std::mem::take(&mut colons) == 2 && matches!(token, Some(TokenTree::Ident(_)));
            let ended = if goes_on { Name::new() } else { std::mem::take(&mut path) };
            if ended.len() > 1 {
                self.note(ended);
            }
            match token {
                Some(TokenTree::Ident(name)) => path.push(name.to_string()),
                Some(TokenTree::Group(group)) => self.note_tokens(group.stream()),
                _ => {}
            }
        }
    }
}

fn condition(attribute: &Attribute) -> Option<String> {
    Some(attribute.meta.require_list().ok().filter(|list| list.path.is_ident("cfg"))?.tokens.to_string())
}

impl<'ast> Visit<'ast> for Reading {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Struct(it) => self.types.push(it.ident.to_string()),
            Item::Enum(it) => self.types.push(it.ident.to_string()),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        if module.attrs.iter().any(|attribute| condition(attribute).as_deref() == Some("test")) {
            return self.test_modules.push(module.ident.to_string());
        }
        self.within.push(module.ident.to_string());
        visit::visit_item_mod(self, module);
        self.within.pop();
    }

    fn visit_item_use(&mut self, import: &'ast ItemUse) {
        import.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.note_tree(Name::new(), &import.tree);
    }

    fn visit_item_impl(&mut self, block: &'ast ItemImpl) {
        if let (None, Type::Path(name)) = (&block.trait_, &*block.self_ty) {
            self.extended.extend(name.path.segments.last().map(|last| last.ident.to_string()));
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        if path.segments.len() > 1 {
            self.note(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast Macro) {
        self.macros.extend(call.path.segments.last().map(|last| last.ident.to_string()));
        self.note_tokens(call.tokens.clone());
        visit::visit_macro(self, call);
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let is_for_a_system = |text: &String| ["unix", "windows", "target_"].iter().any(|word| text.contains(word));
        self.attributes.extend(condition(attribute).filter(is_for_a_system));
        self.attributes.extend(attribute.path().is_ident("path").then(|| "path".to_owned()));
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &'ast Visibility) {}
}
