//! This module turns the host's key presses, in the user's layout, into the PC's keys.

use winit::keyboard::{Key as HostKey, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::pc::input::{Code, Key, Modifier};

const FUNCTION_KEYS: [NamedKey; 12] = {
    use NamedKey::*;
    [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
};
const LETTER_KEYS: [KeyCode; 26] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ]
};

/// These are the parts of winit's `KeyEvent` that matter here. A test cannot make one of those.
pub struct Press<'a> {
    pub logical: &'a HostKey,
    pub physical: PhysicalKey,
    /// Any dead key before it has been applied.
    pub text: Option<&'a str>,
    /// AltGr is none of these: it only changes `logical` and `text`.
    pub held: ModifiersState,
    pub is_macos: bool,
}

impl Press<'_> {
    /// Returns one key, or none for a dead key, or two for an accent that did not combine.
    pub fn keys(&self) -> Vec<Key> {
        if self.is_paste() {
            return vec![Key(Modifier::Ctrl, Code::Char('v'))];
        }
        if self.held.super_key() {
            return Vec::new();
        }
        let modifier = match (self.held.control_key(), self.held.alt_key()) {
            // Windows lets Ctrl and Alt together stand in for AltGr.
            (true, true) | (false, false) => None,
            (true, false) => Some(Modifier::Ctrl),
            (false, true) => Some(Modifier::Alt),
        };
        let unless_shifted = if self.held.shift_key() { Modifier::Shift } else { Modifier::None };
        match (self.named(), modifier) {
            (Some(code), _) => vec![Key(modifier.unwrap_or(unless_shifted), code)],
            (None, Some(modifier)) => {
                Vec::from_iter(self.shortcut().map(|letter| Key(modifier, Code::Char(letter))))
            }
            (None, None) => {
                let text = self.text.unwrap_or_default().chars();
                let chord = |typed: &char| self.held.alt_key() && typed.is_ascii_alphanumeric();
                text.filter(|typed| !typed.is_control() && !chord(typed)).map(Key::char).collect()
            }
        }
    }

    /// Returns whether this is a desktop's other key for Ctrl-V: Shift-Insert, or a Mac's Cmd-V.
    fn is_paste(&self) -> bool {
        match self.held {
            ModifiersState::SHIFT => *self.logical == HostKey::Named(NamedKey::Insert),
            ModifiersState::SUPER => self.is_macos && self.shortcut() == Some('v'),
            _ => false,
        }
    }

    fn named(&self) -> Option<Code> {
        let HostKey::Named(named) = self.logical else { return None };
        Some(match named {
            NamedKey::Enter => Code::Enter,
            NamedKey::Escape => Code::Esc,
            NamedKey::Backspace => Code::Backspace,
            NamedKey::Tab => Code::Tab,
            NamedKey::Insert => Code::Insert,
            NamedKey::Delete => Code::Delete,
            NamedKey::ArrowUp => Code::Up,
            NamedKey::ArrowDown => Code::Down,
            NamedKey::ArrowLeft => Code::Left,
            NamedKey::ArrowRight => Code::Right,
            NamedKey::Home => Code::Home,
            NamedKey::End => Code::End,
            NamedKey::PageUp => Code::PgUp,
            NamedKey::PageDown => Code::PgDn,
            _ => Code::F((1..).zip(FUNCTION_KEYS).find(|(_, key)| key == named)?.0),
        })
    }

    /// On a layout without Latin letters, a shortcut is the key's place on a US keyboard.
    fn shortcut(&self) -> Option<char> {
        let typed = self.logical.to_text()?.chars().next()?;
        let place = ('a'..).zip(LETTER_KEYS).find(|(_, key)| self.physical == *key);
        Some(match place {
            Some((letter, _)) if !typed.is_ascii() => letter,
            _ => typed.to_ascii_lowercase(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: ModifiersState = ModifiersState::empty();
    const ALT: ModifiersState = ModifiersState::ALT;
    const CTRL: ModifiersState = ModifiersState::CONTROL;
    const SHIFT: ModifiersState = ModifiersState::SHIFT;

    fn keys(logical: HostKey, held: ModifiersState) -> Vec<Key> {
        let physical = KeyCode::KeyS.into();
        Press { logical: &logical, physical, text: logical.to_text(), held, is_macos: false }.keys()
    }

    #[test]
    fn characters_follow_the_layout_and_shortcuts_type_nothing() {
        for (text, held, expected) in [
            ("S", SHIFT, &[Key::char('S')][..]),
            ("^x", NONE, &[Key::char('^'), Key::char('x')]),
            ("@", CTRL | ALT, &[Key::char('@')]),
            ("s", CTRL | ALT, &[]),
            ("S", ALT | SHIFT, &[Key::alt('s')]),
            ("ы", ALT, &[Key::alt('s')]),
            ("o", ALT, &[Key::alt('o')]),
            ("s", ModifiersState::SUPER, &[]),
        ] {
            assert_eq!(keys(HostKey::Character(text.into()), held), expected, "{text} {held:?}");
        }
        assert_eq!(keys(HostKey::Dead(Some('^')), NONE), []);
    }

    #[test]
    fn cmd_v_pastes_on_a_mac_alone() {
        for (letter, is_macos, pastes) in
            [("v", true, true), ("v", false, false), ("s", true, false)]
        {
            let logical = HostKey::Character(letter.into());
            let (physical, held) = (KeyCode::KeyV.into(), ModifiersState::SUPER);
            let press = Press { logical: &logical, physical, text: Some(letter), held, is_macos };
            assert_eq!(press.keys(), Vec::from_iter(pastes.then_some("Ctrl-V".parse().unwrap())));
        }
    }

    #[test]
    fn named_keys_keep_their_modifier() {
        for (named, held, name) in [
            (NamedKey::End, CTRL, "Ctrl-End"),
            (NamedKey::Tab, SHIFT, "Shift-Tab"),
            (NamedKey::F10, NONE, "F10"),
            (NamedKey::Space, SHIFT, "Space"),
            (NamedKey::Insert, SHIFT, "Ctrl-V"),
        ] {
            assert_eq!(keys(HostKey::Named(named), held), [name.parse().unwrap()]);
        }
        assert_eq!(keys(HostKey::Named(NamedKey::Shift), SHIFT), []);
    }
}
