//! One key of a stored file. Files and dialogs both go through it, so they check values alike.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use toml_edit::Value;

use crate::pc::{
    serial::{Framing, Parity},
    video::Adapter,
};

const MAX_TEXT_CHARS: usize = 255;
const PARITIES: [(&str, Parity); 3] =
    [("none", Parity::None), ("even", Parity::Even), ("odd", Parity::Odd)];

/// What a value must be, to follow "it must be".
pub(super) type Wanted = String;

pub struct Field<T> {
    pub key: &'static str,
    /// The comment above the key in a new file.
    pub help: &'static str,
    pub(super) get: fn(&T) -> Value,
    pub(super) put: fn(&mut T, &str) -> Result<(), Wanted>,
}

impl<T> Field<T> {
    /// The value as a person would type it.
    pub fn text(&self, record: &T) -> String {
        plain(&(self.get)(record)).unwrap_or_default()
    }

    pub fn is_flag(&self, record: &T) -> bool {
        (self.get)(record).is_bool()
    }

    /// On an error, which says what the value must be, the record is unchanged.
    pub fn set(&self, record: &mut T, text: &str) -> Result<(), String> {
        (self.put)(record, text).map_err(|wanted| format!("it must be {wanted}"))
    }
}

/// `field!(key, place in the record, reader, help)`
macro_rules! field {
    ($key:literal, $($place:ident).+ $([$index:literal])?, $read:expr, $help:literal) => {
        $crate::settings::Field {
            key: $key,
            help: $help,
            get: |record| $crate::settings::field::Written::value(&record.$($place).+ $([$index])?),
            put: |record, text| $read(text).map(|value| record.$($place).+ $([$index])? = value),
        }
    };
}
pub(super) use field;

/// A value without its quotes; `None` for a list or a table.
pub(super) fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(flag) => Some(flag.value().to_string()),
        _ => None,
    }
}

pub(super) trait Written {
    fn value(&self) -> Value;
}

macro_rules! written {
    ($($kind:ty: $write:expr;)*) => {
        $(impl Written for $kind {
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

pub(super) fn one_of<T: Copy>(text: &str, names: &[(&str, T)]) -> Result<T, Wanted> {
    let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    found.map(|(_, value)| *value).ok_or_else(|| {
        let names: Vec<String> = names.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        format!("one of {}", names.join(", "))
    })
}

pub(super) fn flag(text: &str) -> Result<bool, Wanted> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err("true or false".into()),
    }
}

pub(super) fn number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, Wanted>
where
    T: FromStr + PartialOrd + Display,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
    }
}

/// Text exactly as given, blanks included.
pub(super) fn verbatim(text: &str) -> Result<String, Wanted> {
    if text.contains(char::is_control) {
        // Most often a Windows path: between double quotes, the \n of C:\new is a line feed.
        return Err("free of control characters; put text with a \\ in 'single quotes'".into());
    }
    if text.chars().count() > MAX_TEXT_CHARS {
        return Err(format!("at most {MAX_TEXT_CHARS} characters long"));
    }
    Ok(text.to_owned())
}

pub(super) fn trimmed(text: &str) -> Result<String, Wanted> {
    verbatim(text).map(|text| text.trim().to_owned())
}

pub(super) fn optional(text: &str) -> Result<Option<String>, Wanted> {
    trimmed(text).map(|text| Some(text).filter(|text| !text.is_empty()))
}

pub(super) fn required(text: &str) -> Result<String, Wanted> {
    optional(text)?.ok_or_else(|| "filled in".into())
}

pub(super) fn adapter(text: &str) -> Result<Adapter, Wanted> {
    one_of(text, &Adapter::ALL.map(|adapter| (adapter.name(), adapter)))
}

pub(super) fn speed(text: &str) -> Result<u32, Wanted> {
    let speed = text.trim().parse().ok().filter(|speed| Framing::is_speed(*speed));
    speed.ok_or_else(|| "a speed from 300 to 115200 that the UART can make, such as 9600".into())
}

pub(super) fn parity(text: &str) -> Result<Parity, Wanted> {
    let initial = PARITIES.iter().find(|(name, _)| name[..1].eq_ignore_ascii_case(text.trim()));
    initial.map_or_else(|| one_of(text, &PARITIES), |(_, parity)| Ok(*parity))
}

pub(super) fn framing(text: &str) -> Result<Framing, Wanted> {
    Framing::parse(text).ok_or_else(|| "a speed and a framing, like \"9600 8N1\"".into())
}
