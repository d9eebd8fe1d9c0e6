//! The dialing directory: a hundred numbered entries.

use std::{collections::BTreeMap, ops::RangeInclusive};

use toml_edit::{Item, Table};

use super::{
    document::{Fault, Source, Stored, write},
    field::{Field, field, flag, number, optional, parity, required, speed, trimmed},
};
use crate::pc::serial::Framing;

pub const SLOTS: RangeInclusive<u8> = 1..=100;
const HEADING: &str = "CCHESS dialing directory. Edit it here, or with Alt-D.\n\
    An entry begins with its place, [1] to [100]. Its number is a phone number, host:port for a\n\
    Wi-Fi modem, or a URL such as telnet://host. Its script is a file to run once connected.\n";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    /// What the modem dials, or a URL.
    pub number: String,
    pub framing: Framing,
    pub echo: bool,
    pub script: Option<String>,
}

impl Default for Entry {
    fn default() -> Self {
        let (name, number) = Default::default();
        Self { name, number, framing: Framing::NETWORK, echo: false, script: None }
    }
}

impl Entry {
    pub const FIELDS: &[Field<Self>] = &[
        field!("name", name, trimmed, ""),
        field!("number", number, required, ""),
        field!("speed", framing.speed, speed, ""),
        field!("parity", framing.parity, parity, ""),
        field!("data_bits", framing.data_bits, number(7..=8), ""),
        field!("stop_bits", framing.stop_bits, number(1..=2), ""),
        field!("echo", echo, flag, ""),
        field!("script", script, optional, ""),
    ];

    pub fn is_url(&self) -> bool {
        self.number.contains("://")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Directory {
    pub entries: BTreeMap<u8, Entry>,
}

/// Each entry by its slot, with its heading as it is written.
fn read(source: &Source) -> Result<BTreeMap<u8, (String, Entry)>, Fault> {
    let mut entries = BTreeMap::new();
    for (key, item) in source.root().iter() {
        let fault = |cause: &str| source.fault(source.root(), key, cause.to_owned());
        let misplaced = || fault("an entry must begin with its place, [1] to [100]");
        if !key.bytes().all(|byte| byte.is_ascii_digit()) {
            let is_number = |key: &str| key.eq_ignore_ascii_case("number");
            let is_entry = |table: &Table| table.iter().any(|(key, _)| is_number(key));
            let mut tables = item.as_array_of_tables().into_iter().flatten().chain(item.as_table());
            if is_number(key) || tables.any(is_entry) {
                return Err(misplaced());
            }
            continue;
        }
        let slot = number(SLOTS)(key).map_err(|_| misplaced())?;
        let entry: Entry = source.read(item.as_table().ok_or_else(misplaced)?, Entry::FIELDS)?;
        if entry.number.is_empty() {
            return Err(fault("this entry needs a line like number = \"555-0100\""));
        }
        if entries.insert(slot, (key.to_owned(), entry)).is_some() {
            return Err(fault("two entries have this place; give one another"));
        }
    }
    Ok(entries)
}

impl Stored for Directory {
    const FILE: &str = "CCHESS.DIR";

    fn parse(text: &str) -> Result<Self, Fault> {
        let entries = read(&Source::parse(text, Entry::FIELDS)?)?;
        Ok(Self { entries: entries.into_iter().map(|(slot, (_, entry))| (slot, entry)).collect() })
    }

    fn rewrite(&self, old: &str) -> Result<String, Fault> {
        let source = Source::parse(old, Entry::FIELDS)?;
        let mut written = read(&source)?;
        let mut document = source.edit(HEADING);
        for (slot, entry) in &self.entries {
            let (key, old) =
                written.remove(slot).unwrap_or_else(|| (slot.to_string(), Entry::default()));
            if let Item::Table(table) = document.entry(&key).or_insert_with(toml_edit::table) {
                write(table, Entry::FIELDS, &old, entry);
            }
        }
        for (key, _) in written.into_values() {
            document.remove(&key);
        }
        Ok(document.to_string())
    }
}
