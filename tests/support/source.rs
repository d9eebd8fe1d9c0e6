//! Reads the crate's source, and finds which module each import really comes from.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{Expr, Item, Token, Type, UseTree, punctuated::Punctuated, visit::Visit};

/// A path from the crate's root, such as `["app", "core"]`.
pub type Name = Vec<String>;

/// What one file defines and names, without its unit tests.
#[derive(Default)]
pub struct Module {
    /// The text of the file, without comments and unit tests.
    pub code: String,
    /// The structs and enums that the file defines.
    pub types: BTreeSet<String>,
    /// The types to which the file gives methods of their own, not those of a trait.
    pub implemented: BTreeSet<String>,
    /// The names that `use` brings in, each with its path as written.
    uses: BTreeMap<String, Name>,
    /// The modules whose every name is brought in with `*`.
    globs: Vec<Name>,
    defined: BTreeSet<String>,
    paths: Vec<Name>,
}

pub struct Source {
    pub modules: BTreeMap<Name, Module>,
}

impl Source {
    /// Reads every file in the folders of `src`.
    pub fn read(src: &Path) -> Source {
        let pattern = format!("{}/*/**/*.rs", glob::Pattern::escape(src.to_str().unwrap()));
        let mut files = Vec::new();
        for file in glob::glob(&pattern).unwrap().flatten() {
            if !file.ends_with("tests.rs") {
                let name = file.strip_prefix(src).unwrap().to_str().unwrap().replace('\\', "/");
                files.push((name, fs::read_to_string(&file).unwrap()));
            }
        }
        Source::of(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }

    /// Takes files as pairs of a path below `src` and a text.
    pub fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Source {
        let mut modules = BTreeMap::new();
        for (file, text) in files {
            let file = file.trim_end_matches(".rs").trim_end_matches("/mod");
            modules.insert(file.split('/').map(str::to_owned).collect(), Module::parse(text));
        }
        Source { modules }
    }

    /// Returns every pair of a module and another one that defines something that it names.
    pub fn imports(&self) -> BTreeSet<(Name, Name)> {
        let mut imports = BTreeSet::new();
        for (name, module) in &self.modules {
            for path in module.paths.iter().chain(module.uses.values()).chain(&module.globs) {
                if let Some(origin) = self.origin(name, path)
                    && origin != *name
                {
                    imports.insert((name.clone(), origin));
                }
            }
        }
        imports
    }

    /// Follows a path through modules and re-exports. A path into another crate gives `None`.
    fn origin(&self, from: &Name, path: &[String]) -> Option<Name> {
        let mut here = from.clone();
        for (index, segment) in path.iter().enumerate() {
            let child = [here.clone(), vec![segment.clone()]].concat();
            match segment.as_str() {
                "crate" => here.clear(),
                "self" => {}
                "super" => here.truncate(here.len().saturating_sub(1)),
                _ if here.is_empty() || self.modules.contains_key(&child) => here = child,
                _ => return self.origin_of_item(&here, &path[index..]),
            }
        }
        Some(here)
    }

    fn origin_of_item(&self, owner: &Name, path: &[String]) -> Option<Name> {
        let module = self.modules.get(owner)?;
        if module.defined.contains(&path[0]) {
            return Some(owner.clone());
        }
        if let Some(used) = module.uses.get(&path[0]) {
            // `use glob::glob;` would otherwise be followed for ever.
            if used[0] == path[0] {
                return None;
            }
            return self.origin(owner, &[used, &path[1..]].concat());
        }
        for glob in &module.globs {
            let child = [owner.as_slice(), glob].concat();
            if self.modules.get(&child).is_some_and(|child| child.defined.contains(&path[0])) {
                return Some(child);
            }
        }
        None
    }
}

impl Module {
    /// Tells whether a `use` begins with this path, however it is grouped.
    pub fn uses_path(&self, path: &str) -> bool {
        self.uses.values().any(|used| used.join("::").starts_with(path))
    }

    fn parse(text: &str) -> Module {
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let mut module = Module { code, ..Module::default() };
        module.visit_file(&syn::parse_file(text).unwrap());
        module
    }

    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let extended = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_use(&extended(&path.ident), &path.tree),
            UseTree::Name(name) if name.ident == "self" => {
                self.uses.insert(prefix.last().unwrap().clone(), prefix.to_vec());
            }
            UseTree::Name(name) => {
                self.uses.insert(name.ident.to_string(), extended(&name.ident));
            }
            UseTree::Rename(name) => {
                self.paths.push(extended(&name.ident));
                self.uses.insert(name.rename.to_string(), extended(&name.ident));
            }
            UseTree::Glob(_) => self.globs.push(prefix.to_vec()),
            UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use(prefix, item);
                }
            }
        }
    }

    fn define_type(&mut self, name: &syn::Ident) {
        self.types.insert(name.to_string());
        self.define(name);
    }

    fn define(&mut self, name: &syn::Ident) {
        self.defined.insert(name.to_string());
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(item) => self.add_use(&[], &item.tree),
            Item::Struct(item) => self.define_type(&item.ident),
            Item::Enum(item) => self.define_type(&item.ident),
            Item::Trait(item) => self.define_type(&item.ident),
            Item::Type(item) => self.define(&item.ident),
            Item::Const(item) => self.define(&item.ident),
            Item::Static(item) => self.define(&item.ident),
            Item::Fn(item) => self.define(&item.sig.ident),
            Item::Impl(item) if item.trait_.is_none() => {
                if let Type::Path(own) = &*item.self_ty {
                    self.implemented.insert(own.path.segments.last().unwrap().ident.to_string());
                }
            }
            _ => {}
        }
        syn::visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    /// `pub(in crate::app)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        for argument in arguments.unwrap_or_default() {
            self.visit_expr(&argument);
        }
    }
}
