//! This module describes one key of a stored file. Files and dialogs both go through it, so they
//! check values alike.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use toml_edit::Value;

use super::error::{InvalidValue, MAX_TEXT_CHARS};
use crate::pc::{
    serial::{Framing, Parity},
    video::Adapter,
};

const PARITIES: [(&str, Parity); 3] =
    [("none", Parity::None), ("even", Parity::Even), ("odd", Parity::Odd)];

pub struct StoredKey<T> {
    pub key: &'static str,
    /// This is the comment above the key in a new file.
    pub help: &'static str,
    pub(super) get: fn(&T) -> Value,
    pub(super) put: fn(&mut T, &str) -> Result<(), InvalidValue>,
}

impl<T> StoredKey<T> {
    /// Returns the value as a person would type it.
    pub fn text(&self, record: &T) -> String {
        plain(&(self.get)(record)).unwrap_or_default()
    }

    pub fn is_flag(&self, record: &T) -> bool {
        (self.get)(record).is_bool()
    }

    /// On an error, the record is unchanged.
    pub fn set(&self, record: &mut T, text: &str) -> Result<(), InvalidValue> {
        (self.put)(record, text)
    }
}

/// This makes a stored key from its name, its place in the record, its reader and its help.
macro_rules! field {
    ($key:literal, $($place:ident).+ $([$index:literal])?, $read:expr, $help:literal) => {
        $crate::settings::StoredKey {
            key: $key,
            help: $help,
            get: |record| $crate::settings::field::ToToml::value(&record.$($place).+ $([$index])?),
            put: |record, text| {
                record.$($place).+ $([$index])? = $read(text)?;
                Ok(())
            },
        }
    };
}
pub(super) use field;

/// Returns a value without its quotes, or `None` for a list or a table.
pub(super) fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(flag) => Some(flag.value().to_string()),
        _ => None,
    }
}

pub(super) trait ToToml {
    fn value(&self) -> Value;
}

macro_rules! written {
    ($($kind:ty: $write:expr;)*) => {
        $(impl ToToml for $kind {
            fn value(&self) -> Value {
                let write: fn(&Self) -> Value = $write;
                write(self)
            }
        })*
    };
}

written! {
    bool: |flag| (*flag).into();
    u8: |number| i64::from(*number).into();
    u32: |number| i64::from(*number).into();
    f64: |number| (*number).into();
    String: |text| text.as_str().into();
    Option<String>: |text| text.as_deref().unwrap_or_default().into();
    Option<u8>: |number| number.unwrap_or(0).value();
    Adapter: |adapter| adapter.name().to_lowercase().into();
    Parity: |parity| name_of(&PARITIES, parity).into();
    Framing: |framing| framing.to_string().into();
}

pub(super) fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: &T) -> &'static str {
    names.iter().find(|(_, named)| named == value).map_or("", |(name, _)| name)
}

pub(super) fn one_of<T: Copy>(text: &str, names: &[(&'static str, T)]) -> Result<T, InvalidValue> {
    let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    found
        .map(|(_, value)| *value)
        .ok_or_else(|| InvalidValue::NotOneOf(names.iter().map(|(name, _)| *name).collect()))
}

pub(super) fn flag(text: &str) -> Result<bool, InvalidValue> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(InvalidValue::NotAFlag),
    }
}

pub(super) fn number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, InvalidValue>
where
    T: FromStr + PartialOrd + Display,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| InvalidValue::OutOfRange {
            least: range.start().to_string(),
            most: range.end().to_string(),
        })
    }
}

/// Takes text exactly as given, blanks included.
pub(super) fn verbatim(text: &str) -> Result<String, InvalidValue> {
    if text.contains(char::is_control) {
        // Most often a Windows path: between double quotes, the \n of C:\new is a line feed.
        return Err(InvalidValue::ControlCharacter);
    }
    if text.chars().count() > MAX_TEXT_CHARS {
        return Err(InvalidValue::TooLong);
    }
    Ok(text.to_owned())
}

pub(super) fn trimmed(text: &str) -> Result<String, InvalidValue> {
    verbatim(text).map(|text| text.trim().to_owned())
}

pub(super) fn optional(text: &str) -> Result<Option<String>, InvalidValue> {
    let text = trimmed(text)?;
    Ok(if text.is_empty() { None } else { Some(text) })
}

impl ToToml for Option<(u32, u32)> {
    fn value(&self) -> Value {
        self.map(|(width, height)| format!("{width}x{height}")).unwrap_or_default().into()
    }
}

pub(super) fn size(text: &str) -> Result<Option<(u32, u32)>, InvalidValue> {
    let Some(text) = optional(text)? else { return Ok(None) };
    let length = |text| number(1..=65_535)(text).ok();
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| length(width).zip(length(height)));
    size.map(Some).ok_or(InvalidValue::NotASize)
}

pub(super) fn required(text: &str) -> Result<String, InvalidValue> {
    optional(text)?.ok_or(InvalidValue::Empty)
}

pub(super) fn adapter(text: &str) -> Result<Adapter, InvalidValue> {
    one_of(text, &Adapter::ALL.map(|adapter| (adapter.name(), adapter)))
}

pub(super) fn speed(text: &str) -> Result<u32, InvalidValue> {
    let speed = text.trim().parse().ok().filter(|speed| Framing::is_speed(*speed));
    speed.ok_or(InvalidValue::NotASpeed)
}

pub(super) fn parity(text: &str) -> Result<Parity, InvalidValue> {
    match PARITIES.iter().find(|(name, _)| name[..1].eq_ignore_ascii_case(text.trim())) {
        Some((_, parity)) => Ok(*parity),
        None => one_of(text, &PARITIES),
    }
}

pub(super) fn framing(text: &str) -> Result<Framing, InvalidValue> {
    Framing::parse(text).ok_or(InvalidValue::NotAFraming)
}
