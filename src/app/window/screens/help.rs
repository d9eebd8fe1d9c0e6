//! F10 lists every key. Each works, or can be clicked, while the list is shown.

use crate::{
    app::{
        NAME,
        core::words::WORDS,
        window::{
            keymap,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            widgets::{Input, Painter, Spot, Style, fit, width, wrap},
        },
    },
    pc::input::{Code, Key},
};

const COLUMNS: usize = 3;
const KEY_COLUMNS: usize = 10;

fn how_to_play() -> [(&'static str, String); 6] {
    let words = WORDS.map(|(_, spellings)| spellings[0]).join(", ");
    [
        ("Begin", "Alt-N, or under Commands: one awaits, and the other starts.".into()),
        ("Move", "Click or drag a piece, or type E2E4, Nf3, o-o or e7e8n and Enter.".into()),
        ("Words", format!("{words}. Type one at the prompt, and press Enter.")),
        ("Talk", "Off turn, just type. On your turn, Esc switches to talk and back.".into()),
        ("Menus", "Left and Right choose one, Down pulls it down, Enter runs an item.".into()),
        ("Look back", "Shift with Left, Right, Home, End for moves; PgUp, PgDn for talk.".into()),
    ]
}

pub struct Help;

impl Screen for Help {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let stage = painter.stage;
        painter.bar(stage.top_bar);
        painter.text(stage.top_bar, &format!(" {NAME}    Help"), Style::Bar);
        painter.bar(stage.bottom_bar);
        let rest =
            painter.key_hints(stage.bottom_bar, &[(Key::plain(Code::Esc), "Back")], Style::Bar);
        painter.right_text(rest, "Press or click any key above ", Style::Bar);

        let mut body = stage.body.inset(1, 0);
        painter.rule(body.take_top(1), "Playing");
        for (topic, how) in how_to_play() {
            let mut rows = body.take_top(wrap(&how, body.columns - KEY_COLUMNS - 1).len());
            painter.text(
                rows.take_left(KEY_COLUMNS + 1),
                &fit(topic, KEY_COLUMNS + 1),
                Style::Notice,
            );
            painter.paragraph(rows, &how, Style::Plain);
        }
        let mut keyed: Vec<_> = keymap::available(view)
            .iter()
            .filter_map(|item| Some((item.shortcut()?, item.caption(view))))
            .collect();
        keyed.sort_by_key(|(key, _)| {
            (!key.to_string().starts_with('F'), key.to_string().len(), key.to_string())
        });
        if body.rows >= keyed.len().div_ceil(COLUMNS) + 2 {
            body.take_top(1);
        }
        painter.rule(body.take_top(1), "Keys");
        for group in keyed.chunks(keyed.len().div_ceil(COLUMNS).max(1)) {
            let keys = group.iter().map(|(key, _)| key.to_string().len()).max().unwrap_or(0);
            let labels = group.iter().map(|(_, label)| width(label)).max().unwrap_or(0);
            let area = body.take_left(keys + labels + 3);
            for (row, (key, label)) in area.each_row().zip(group) {
                painter.spot(row.rectangle(), Spot::Key(*key));
                let rest = painter.text(row, &fit(&key.to_string(), keys + 1), Style::Notice);
                painter.text(rest, &fit(label, rest.columns), Style::Plain);
            }
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match input {
            Input::Key(Key(_, Code::F(10))) if input.plain().is_some() => Flow::Close,
            Input::Key(key) => {
                keymap::run(*key, cx);
                Flow::Close
            }
            Input::Press(_) | Input::RightClick(_) => Flow::Close,
            _ => Flow::Stay,
        }
    }
}
