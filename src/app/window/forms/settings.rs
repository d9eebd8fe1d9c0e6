//! A form is a dialog over some keys of a stored file. It checks values as the file's reader does.

use crate::{
    app::window::{message::ScreenError, widgets::Dialog},
    pc::serial::SPEEDS,
    settings::StoredKey,
};

/// A row is a label and its key.
pub struct Row(pub &'static str, pub &'static str);

/// This names a dialog's field by its key in the stored file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Setting(pub &'static str);

pub struct Form<T: 'static> {
    pub fields: &'static [StoredKey<T>],
    pub rows: &'static [Row],
}

impl<T> Form<T> {
    pub fn dialog(&self, title: &str, record: &T) -> Dialog<Setting> {
        self.labelled().fold(Dialog::form(title), |dialog, (label, field)| {
            let (key, value) = (Setting(field.key), field.text(record));
            let mut options: Vec<String> = match field.key {
                _ if field.is_flag(record) => return dialog.toggle(key, label, value == "true"),
                "speed" => SPEEDS.map(|speed| speed.to_string()).into(),
                "parity" => ["none", "even", "odd"].map(String::from).into(),
                "data_bits" => ["7", "8"].map(String::from).into(),
                "stop_bits" => ["1", "2"].map(String::from).into(),
                _ => return dialog.field(key, label, &value),
            };
            // The file may name a speed that the menu does not offer.
            let chosen = options.iter().position(|option| *option == value).unwrap_or_else(|| {
                options.push(value);
                options.len() - 1
            });
            dialog.choice(key, label, options, chosen)
        })
    }

    /// Returns the record with the dialog's values in it.
    pub fn read<B: Copy>(
        &self,
        dialog: &Dialog<Setting, B>,
        mut record: T,
    ) -> Result<T, ScreenError> {
        for (label, field) in self.labelled() {
            field
                .set(&mut record, dialog.value(Setting(field.key)))
                .map_err(|error| ScreenError::BadValue { label, error })?;
        }
        Ok(record)
    }

    fn labelled(&self) -> impl Iterator<Item = (&'static str, &'static StoredKey<T>)> {
        let field = |key| self.fields.iter().find(|field| field.key == key);
        self.rows.iter().filter_map(move |Row(label, key)| Some((*label, field(*key)?)))
    }
}
