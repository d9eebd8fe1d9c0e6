//! Who is connected to the model server, and how they log in.

use super::{
    Dialect,
    terminal::{Stage, Terminal},
};

/// Each has the password `PASSWORD`.
const ACCOUNTS: [(&str, u32); 3] = [("Alice", 1712), ("Carol", 1855), ("Magnus", 2840)];
pub const PASSWORD: &str = "open sesame";
const LOGIN: &str = "\nIf you are not a registered player enter the login name \"guest\"\nlogin: ";

pub struct Users {
    pub dialect: Dialect,
    pub terminals: Vec<Terminal>,
}

impl Users {
    pub fn connect(&mut self) -> usize {
        let mut terminal = Terminal::default();
        terminal.write(&format!("\nWelcome to the model server.\n{LOGIN}"), self.dialect);
        self.terminals.push(terminal);
        self.terminals.len() - 1
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let is_named = |it: &Terminal| it.name().is_some_and(|it| it.eq_ignore_ascii_case(name));
        self.terminals.iter().position(is_named)
    }

    /// As the user wrote it when logging in.
    pub fn spelling(&self, name: &str) -> Option<String> {
        self.terminals[self.find(name)?].name().map(str::to_owned)
    }

    pub fn names(&self) -> Vec<String> {
        self.terminals.iter().filter_map(Terminal::name).map(str::to_owned).collect()
    }

    pub fn has(&self, name: &str, setting: &str) -> bool {
        self.find(name).is_some_and(|index| self.terminals[index].has(setting))
    }

    pub fn tell(&mut self, name: &str, text: &str) {
        if let Some(index) = self.find(name) {
            self.terminals[index].write(&format!("\n{text}\nfics% "), self.dialect);
        }
    }

    /// Tells those who have this `iset` variable on.
    pub fn tell_all(&mut self, setting: &str, text: &str) {
        for name in self.names() {
            if self.has(&name, setting) {
                self.tell(&name, text);
            }
        }
    }

    pub fn log_in(&mut self, index: usize, line: &str) {
        let (stage, answer) = match self.terminals[index].stage.clone() {
            Stage::Name if line == "guest" => {
                let name =
                    format!("Guest{}", char::from(b'A' + index as u8 % 26).to_string().repeat(4));
                (Stage::Return(name.clone()), press_return(&name))
            }
            Stage::Name if line.len() < 3 || !line.chars().all(|c| c.is_ascii_alphabetic()) => {
                (Stage::Name, format!("\nSorry, that is no name.  Try again.\n{LOGIN}"))
            }
            Stage::Name if is_registered(line) => (
                Stage::Password(line.to_owned()),
                format!(
                    "\n\"{line}\" is a registered name.  If it is yours, type the password.\n\
                     If not, just hit return to try another name.\n\npassword: "
                ),
            ),
            Stage::Name => (Stage::Return(line.to_owned()), press_return(line)),
            Stage::Password(_) if line.is_empty() => (Stage::Name, LOGIN.to_owned()),
            Stage::Password(name) if line == PASSWORD => welcome(name, ""),
            Stage::Password(_) => {
                (Stage::Name, format!("\n\n**** Invalid password! ****\n{LOGIN}"))
            }
            Stage::Return(name) if self.find(&name).is_some() => {
                (Stage::Closed, format!("\n*** Sorry {name} is already logged in ***\n"))
            }
            Stage::Return(name) => welcome(name, "(U)"),
            Stage::In(_) | Stage::Closed => return,
        };
        if let Stage::In(name) = &stage
            && let Some(other) = self.find(name)
        {
            self.tell(
                name,
                &format!("**** {name} has arrived - you can't both be logged in. ****"),
            );
            self.terminals[other].stage = Stage::Closed;
        }
        let terminal = &mut self.terminals[index];
        let hides_typing = matches!(stage, Stage::Password(_) | Stage::Return(_));
        terminal.output.extend([255, if hides_typing { 251 } else { 252 }, 1]);
        terminal.write(&answer, self.dialect);
        terminal.stage = stage;
    }
}

pub fn is_registered(name: &str) -> bool {
    ACCOUNTS.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
}

pub fn rating(name: &str) -> String {
    let account = ACCOUNTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    account.map_or("++++".into(), |(_, rating)| rating.to_string())
}

fn press_return(name: &str) -> String {
    format!(
        "\n\"{name}\" is not a registered name.  You may play unrated games as a guest.\n\n\
         Press return to enter the server as \"{name}\":"
    )
}

fn welcome(name: String, tag: &str) -> (Stage, String) {
    let text = format!("\n**** Starting FICS session as {name}{tag} ****\n\nBe nice.\n\nfics% ");
    (Stage::In(name), text)
}
