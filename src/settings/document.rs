//! This module reads and rewrites a stored file, keeping its comments and the keys that we do not
//! know.

use std::ops::Range;

use toml_edit::{Document, DocumentMut, Item, Key, Table, TableLike, Value};

use super::{
    error::{MAX_BYTES, SettingsError, SettingsFault, VERSION},
    field::{StoredKey, number, plain},
    tidy::{same_key, tidy},
};

const VERSION_KEY: &str = "version";

/// This is the contents of one of our TOML files.
pub trait Stored: Default {
    const FILE: &str;

    /// What the text leaves out has its default.
    fn parse(text: &str) -> Result<Self, SettingsError>;

    /// Returns the new text of a file that now holds `old`, which is empty for a new file.
    /// A damaged file is refused, so that it is never written over.
    fn rewrite(&self, old: &str) -> Result<String, SettingsError>;
}

pub(super) struct ParsedFile(Document<String>);

impl ParsedFile {
    pub fn parse<T>(text: &str, fields: &[StoredKey<T>]) -> Result<Self, SettingsError> {
        if text.len() > MAX_BYTES {
            return Err(SettingsError { line: 1, cause: Box::new(SettingsFault::TooLarge) });
        }
        let keys: Vec<&str> = fields.iter().map(|field| field.key).chain([VERSION_KEY]).collect();
        let text = tidy(text, &keys);
        let file = Document::parse(text.clone()).map(Self).map_err(|error| {
            let cause = match error.message() {
                "duplicate key" => SettingsFault::DuplicateKey,
                words => SettingsFault::Syntax(words.to_owned()),
            };
            fault(&text, error.span(), cause)
        })?;
        file.check_version()?;
        Ok(file)
    }

    pub fn root(&self) -> &Table {
        self.0.as_table()
    }

    pub fn fault(&self, table: &dyn TableLike, key: &str, cause: SettingsFault) -> SettingsError {
        fault(self.0.raw(), table.key(key).and_then(Key::span), cause)
    }

    pub fn read<T: Default>(
        &self,
        table: &dyn TableLike,
        fields: &[StoredKey<T>],
    ) -> Result<T, SettingsError> {
        let mut record = T::default();
        for field in fields {
            if let Some((key, text)) = self.find(table, field.key)? {
                field.set(&mut record, &text).map_err(|error| {
                    let text = text.chars().take(40).collect();
                    self.fault(
                        table,
                        key,
                        SettingsFault::BadValue { key: key.to_owned(), text, error },
                    )
                })?;
            }
        }
        Ok(record)
    }

    /// Opens the file for rewriting. A new file begins with `heading`.
    pub fn edit(self, heading: &str) -> DocumentMut {
        let mut document = self.0.into_mut();
        if written_key(document.as_table(), VERSION_KEY).is_none() {
            let comment =
                format!("{heading}\nThe version of this file's format. Leave it as it is.");
            add(document.as_table_mut(), VERSION_KEY, i64::from(VERSION).into(), &comment);
        }
        document
    }

    /// Returns a key as it is written, and its value.
    fn find<'a>(
        &self,
        table: &'a dyn TableLike,
        key: &str,
    ) -> Result<Option<(&'a str, String)>, SettingsError> {
        let mut found = table.iter().filter(|(written, _)| same_key(written, key));
        let Some((written, item)) = found.next() else { return Ok(None) };
        if let Some((again, _)) = found.next() {
            return Err(self.fault(table, again, SettingsFault::SetTwice(key.to_owned())));
        }
        let not_plain = || self.fault(table, written, SettingsFault::NotPlain(key.to_owned()));
        Ok(Some((written, item.as_value().and_then(plain).ok_or_else(not_plain)?)))
    }

    fn check_version(&self) -> Result<(), SettingsError> {
        let Some((key, text)) = self.find(self.root(), VERSION_KEY)? else { return Ok(()) };
        let cause = match number(1..=u32::MAX)(&text) {
            Ok(..=VERSION) => return Ok(()),
            Ok(later) => SettingsFault::LaterVersion(later),
            Err(_) => SettingsFault::BadVersion,
        };
        Err(self.fault(self.root(), key, cause))
    }
}

fn fault(text: &str, span: Option<Range<usize>>, cause: SettingsFault) -> SettingsError {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    SettingsError { line: 1 + before.filter(|byte| *byte == b'\n').count(), cause: Box::new(cause) }
}

fn written_key(table: &Table, key: &str) -> Option<String> {
    table.iter().map(|(written, _)| written).find(|written| same_key(written, key)).map(Into::into)
}

fn add(table: &mut Table, key: &str, value: Value, comment: &str) {
    let mut key = Key::new(key);
    let gap = if table.is_empty() || comment.is_empty() { "" } else { "\n" };
    let lines = comment.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n");
    key.leaf_decor_mut().set_prefix(gap.to_owned() + &lines.collect::<String>());
    table.insert_formatted(&key, Item::Value(value));
}

/// Adds the keys that are missing, and touches only the values that differ from `old`.
pub(super) fn write<T>(table: &mut Table, fields: &[StoredKey<T>], old: &T, new: &T) {
    for field in fields {
        let mut value = (field.get)(new);
        match written_key(table, field.key).and_then(|key| table.get_mut(&key)?.as_value_mut()) {
            None => add(table, field.key, value, field.help),
            Some(_) if field.text(old) == field.text(new) => {}
            Some(written) => {
                *value.decor_mut() = written.decor().clone();
                *written = value;
            }
        }
    }
}

/// Reads a file that is one record.
pub(super) fn parse_flat<T: Default>(
    text: &str,
    fields: &[StoredKey<T>],
) -> Result<T, SettingsError> {
    let file = ParsedFile::parse(text, fields)?;
    file.read(file.root(), fields)
}

pub(super) fn rewrite_flat<T: Default>(
    new: &T,
    old: &str,
    fields: &[StoredKey<T>],
    heading: &str,
) -> Result<String, SettingsError> {
    let file = ParsedFile::parse(old, fields)?;
    let old = file.read(file.root(), fields)?;
    let mut document = file.edit(heading);
    write(document.as_table_mut(), fields, &old, new);
    Ok(document.to_string())
}
