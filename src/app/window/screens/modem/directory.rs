//! This screen is the dialing directory (Alt-D).

use super::phone;
use crate::{
    app::{
        core::connection::Number,
        window::{
            forms::settings::{Form, Row, Setting},
            message::ScreenError,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            sound::Sound,
            widgets::{Answer, Dialog, Input, NoFields, Painter, fit},
        },
    },
    pc::input::{Code, Key},
    settings::directory::{Directory, DirectoryEntry, SLOTS},
};

const TITLE: &str = "Dialing directory";
/// The frame, the heading and the buttons take these rows beside the list.
const OTHER_ROWS: usize = 5;
/// The terminal's screen has room for this many.
const MOST_ROWS: usize = 18;
const FORM: Form<DirectoryEntry> = Form {
    fields: DirectoryEntry::FIELDS,
    rows: &[
        Row("Name", "name"),
        Row("Number or URL", "number"),
        Row("Baud rate", "speed"),
        Row("Parity", "parity"),
        Row("Data bits", "data_bits"),
        Row("Stop bits", "stop_bits"),
        Row("Echo", "echo"),
        Row("Logon script", "script"),
        Row("UTF-8", "utf8"),
    ],
};
const EXAMPLES: &str = "\nLike 555-0100, or bbs.example:23 for a Wi-Fi modem, or with no modem \
    telnet://bbs.example or ircs://irc.example/chess";

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListButton {
    Dial,
    Edit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EntryButton {
    Save,
    Dial,
    Remove,
}

pub fn open(cx: &mut Context) {
    match cx.home().load() {
        Ok(directory) => cx.open(DirectoryScreen {
            list: list_of(&directory, 0, cx),
            directory,
            editing: None,
            typed: 0,
        }),
        Err(error) => cx.tell(TITLE, ScreenError::DamagedDirectory(error)),
    }
}

struct DirectoryScreen {
    directory: Directory,
    list: Dialog<NoFields, ListButton>,
    /// This is the form of the entry being edited, with its slot.
    editing: Option<(u8, Dialog<Setting, EntryButton>)>,
    /// The digits that were typed last choose a slot.
    typed: usize,
}

fn list_of(directory: &Directory, selected: usize, cx: &Context) -> Dialog<NoFields, ListButton> {
    let row = |slot: u8| match directory.entries.get(&slot) {
        None => format!("{slot:3}"),
        Some(entry) => format!(
            "{slot:3} {} {} {}",
            fit(&entry.name, 22),
            fit(&entry.number, 32),
            entry.framing
        ),
    };
    let heading = format!("     {}{}Line", fit("Name", 23), fit("Number or URL", 33));
    let dialog = Dialog::new(TITLE).columns(74).text(&heading).list(
        SLOTS.map(row).collect(),
        selected,
        MOST_ROWS.min(cx.stage().body.rows - OTHER_ROWS),
    );
    dialog.buttons(&[(ListButton::Dial, "Dial"), (ListButton::Edit, "Edit")]).cancel_button("Close")
}

fn number_of(entry: &DirectoryEntry, cx: &Context) -> Result<Number, ScreenError> {
    Number::of_entry(entry, cx.core().settings).map_err(ScreenError::BadNumber)
}

fn dial(entry: &DirectoryEntry, cx: &mut Context) -> Result<Flow, ScreenError> {
    let logon = entry.script.as_ref().map(|name| cx.home().read_text(&cx.home().resolve(name)));
    let number = Number { logon: logon.transpose()?, ..number_of(entry, cx)? };
    cx.change_setting(|settings| settings.echo = entry.echo);
    phone::dial(number, cx);
    Ok(Flow::Close)
}

impl DirectoryScreen {
    fn edit(&mut self, slot: u8, cx: &Context) -> Flow {
        let mut new = DirectoryEntry::default();
        if cx.core().connection.has_modem() {
            new.framing = cx.core().connection.framing();
        }
        let form = FORM
            .dialog(&format!("Entry {slot}"), self.directory.entries.get(&slot).unwrap_or(&new));
        let form = form
            .columns(62)
            .text(EXAMPLES)
            .buttons(&[
                (EntryButton::Save, "Save"),
                (EntryButton::Dial, "Dial"),
                (EntryButton::Remove, "Remove"),
            ])
            .cancel_button("Cancel");
        self.editing = Some((slot, form));
        Flow::Stay
    }

    /// The file is read again first, since another copy of the program may have changed it.
    fn store(
        &mut self,
        slot: u8,
        entry: Option<DirectoryEntry>,
        cx: &Context,
    ) -> Result<(), ScreenError> {
        let mut directory: Directory = cx.home().load()?;
        if directory.entries.get(&slot) != entry.as_ref() {
            directory.entries.remove(&slot);
            directory.entries.extend(entry.map(|entry| (slot, entry)));
            cx.home().store(&directory)?;
        }
        (self.list, self.directory) = (list_of(&directory, usize::from(slot) - 1, cx), directory);
        Ok(())
    }

    fn answer_form(
        &mut self,
        slot: u8,
        form: &Dialog<Setting, EntryButton>,
        answer: Answer<EntryButton>,
        cx: &mut Context,
    ) -> Result<Flow, ScreenError> {
        match answer {
            Answer::Button(EntryButton::Remove) => self.store(slot, None, cx)?,
            Answer::Button(button) => {
                let old = self.directory.entries.get(&slot).cloned().unwrap_or_default();
                let entry = FORM.read(form, old)?;
                number_of(&entry, cx)?;
                self.store(slot, Some(entry.clone()), cx)?;
                if button == EntryButton::Dial {
                    return dial(&entry, cx);
                }
            }
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn input_to_list(&mut self, input: &Input, cx: &mut Context) -> Result<Flow, ScreenError> {
        if let Some(digit) = input.typed().and_then(|typed| typed.to_digit(10)) {
            let longer = self.typed * 10 + digit as usize;
            self.typed = if longer <= SLOTS.len() { longer } else { digit as usize };
            self.list = list_of(&self.directory, self.typed.saturating_sub(1), cx);
            return Ok(Flow::Stay);
        }
        self.typed = 0;
        let Some(answer) = self.list.input(input) else { return Ok(Flow::Stay) };
        let slot = self.list.selected().unwrap_or(0) as u8 + 1;
        // The highlight follows the mouse on its way to a button, so a click opens the entry.
        let dials = answer == Answer::Button(ListButton::Dial)
            || *input == Input::Key(Key::plain(Code::Enter)) && matches!(answer, Answer::Item(_));
        match self.directory.entries.get(&slot) {
            _ if answer == Answer::Cancelled => Ok(Flow::Close),
            Some(entry) if dials => dial(entry, cx),
            _ => Ok(self.edit(slot, cx)),
        }
    }
}

impl Screen for DirectoryScreen {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        match &self.editing {
            Some((_, form)) => form.draw(painter),
            None => self.list.draw(painter),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let Some((slot, mut form)) = self.editing.take() else {
            return self
                .input_to_list(input, cx)
                .unwrap_or_else(|error| refuse(&mut self.list, error, cx));
        };
        let flow = match form.input(input) {
            None | Some(Answer::Changed) => Flow::Stay,
            Some(answer) => match self.answer_form(slot, &form, answer, cx) {
                Ok(flow) => return flow,
                Err(error) => refuse(&mut form, error, cx),
            },
        };
        self.editing = Some((slot, form));
        flow
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}

fn refuse<K: PartialEq, B: Copy>(
    dialog: &mut Dialog<K, B>,
    error: ScreenError,
    cx: &mut Context,
) -> Flow {
    dialog.set_error(error);
    cx.sound(Sound::Error);
    Flow::Stay
}
