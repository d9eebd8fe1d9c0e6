//! The dialing directory has a hundred numbered entries.

use std::{collections::BTreeMap, ops::RangeInclusive};

use toml_edit::{Item, Table};

use super::{
    document::{ParsedFile, Stored, write},
    error::{SettingsError, SettingsFault},
    field::{StoredKey, field, flag, number, optional, parity, required, speed, trimmed},
};
use crate::pc::serial::Framing;

pub const SLOTS: RangeInclusive<u8> = 1..=100;
const HEADING: &str = "CCHESS dialing directory. Edit it here, or with Alt-D.\n\
    An entry begins with its place, [1] to [100]. Its number is a phone number, host:port for a\n\
    Wi-Fi modem, or a URL such as telnet://host. Its script is a file to run once connected.\n";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirectoryEntry {
    pub name: String,
    /// This is what the modem dials, or a URL.
    pub number: String,
    pub framing: Framing,
    pub echo: bool,
    pub script: Option<String>,
    /// This is how its chat names a speaker, if the program has had to learn that.
    pub prefix: Option<String>,
    /// The service speaks UTF-8, and not code page 437.
    pub utf8: bool,
}

impl Default for DirectoryEntry {
    fn default() -> Self {
        let (name, number) = Default::default();
        Self {
            name,
            number,
            framing: Framing::NETWORK,
            echo: false,
            script: None,
            prefix: None,
            utf8: false,
        }
    }
}

impl DirectoryEntry {
    pub const FIELDS: &[StoredKey<Self>] = &[
        field!("name", name, trimmed, ""),
        field!("number", number, required, ""),
        field!("speed", framing.speed, speed, ""),
        field!("parity", framing.parity, parity, ""),
        field!("data_bits", framing.data_bits, number(7..=8), ""),
        field!("stop_bits", framing.stop_bits, number(1..=2), ""),
        field!("echo", echo, flag, ""),
        field!("script", script, optional, ""),
        field!("prefix", prefix, optional, ""),
        field!("utf8", utf8, flag, ""),
    ];

    pub fn is_url(&self) -> bool {
        self.number.contains("://")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Directory {
    pub entries: BTreeMap<u8, DirectoryEntry>,
}

/// Returns each entry by its slot, with its heading as it is written.
fn read(file: &ParsedFile) -> Result<BTreeMap<u8, (String, DirectoryEntry)>, SettingsError> {
    let mut entries = BTreeMap::new();
    for (key, item) in file.root().iter() {
        let fault = |cause| file.fault(file.root(), key, cause);
        let misplaced = || fault(SettingsFault::EntryMisplaced);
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
        let entry: DirectoryEntry =
            file.read(item.as_table().ok_or_else(misplaced)?, DirectoryEntry::FIELDS)?;
        if entry.number.is_empty() {
            return Err(fault(SettingsFault::EntryWithoutNumber));
        }
        if entries.insert(slot, (key.to_owned(), entry)).is_some() {
            return Err(fault(SettingsFault::PlaceTaken));
        }
    }
    Ok(entries)
}

impl Stored for Directory {
    const FILE: &str = "CCHESS.DIR";

    fn parse(text: &str) -> Result<Self, SettingsError> {
        let entries = read(&ParsedFile::parse(text, DirectoryEntry::FIELDS)?)?;
        Ok(Self { entries: entries.into_iter().map(|(slot, (_, entry))| (slot, entry)).collect() })
    }

    fn rewrite(&self, old: &str) -> Result<String, SettingsError> {
        let file = ParsedFile::parse(old, DirectoryEntry::FIELDS)?;
        let mut written = read(&file)?;
        let mut document = file.edit(HEADING);
        for (slot, entry) in &self.entries {
            let (key, old) = written
                .remove(slot)
                .unwrap_or_else(|| (slot.to_string(), DirectoryEntry::default()));
            if let Item::Table(table) = document.entry(&key).or_insert_with(toml_edit::table) {
                write(table, DirectoryEntry::FIELDS, &old, entry);
            }
        }
        for (key, _) in written.into_values() {
            document.remove(&key);
        }
        Ok(document.to_string())
    }
}
