//! The top line has the pull-downs (the manual's section VII).

use super::{
    keymap::{self, BINDINGS, Binding, Menu},
    screen::Context,
    shared::WindowView,
    widgets::{Input, Painter, Spot, Style, begins_with, step_round, width},
};
use crate::{
    app::NAME,
    pc::input::{Code, Key},
};

const MENUS: [(Menu, &str); 3] =
    [(Menu::Controls, "Controls"), (Menu::Commands, "Commands"), (Menu::Setup, "Setup")];
const KEYWORD: &str = "menu keyword";
const ITEM: &str = "menu item";

#[derive(Debug, Default)]
pub struct MenuBar {
    keyword: usize,
    /// An open pull-down's highlighted item is kept by its label, since the items change with the game.
    item: Option<&'static str>,
    /// The last key chose a keyword, so Enter pulls it down rather than end a line.
    armed: bool,
    is_under_mouse: bool,
}

impl MenuBar {
    pub fn is_open(&self) -> bool {
        self.item.is_some()
    }

    pub fn takes_enter(&self) -> bool {
        self.is_open() || self.armed
    }

    /// Returns whether the menu took the input.
    pub fn input(&mut self, input: &Input, cx: &mut Context) -> bool {
        let armed = self.armed;
        self.armed &= !matches!(input, Input::Key(_));
        if let Input::Hover(spot) = input {
            self.is_under_mouse = matches!(spot, Spot::Item(KEYWORD, _));
        }
        let open = self.is_open();
        match (input, input.plain()) {
            (Input::Press(Spot::Item(KEYWORD, keyword)), _) if open && *keyword == self.keyword => {
            }
            (Input::Press(Spot::Item(KEYWORD, keyword)), _) => {
                self.choose(*keyword, true, &cx.view())
            }
            (Input::RightClick(Spot::Item(KEYWORD, keyword)), _) => {
                self.choose(*keyword, !open, &cx.view())
            }
            (Input::Hover(Spot::Item(KEYWORD, keyword)), _) => {
                self.choose(*keyword, open, &cx.view())
            }
            (_, Some(code @ (Code::Left | Code::Right))) => {
                self.choose(
                    step_round(self.keyword, MENUS.len(), code == Code::Right),
                    open,
                    &cx.view(),
                );
                self.armed = !open;
            }
            _ if open => return self.input_while_open(input, cx),
            (_, Some(Code::Down | Code::End | Code::PgDn)) => {
                self.choose(self.keyword, true, &cx.view())
            }
            (_, Some(Code::Enter)) if armed => self.choose(self.keyword, true, &cx.view()),
            _ => return false,
        }
        true
    }

    fn input_while_open(&mut self, input: &Input, cx: &mut Context) -> bool {
        let items = self.items(&cx.view());
        let here = items.iter().position(|item| Some(item.label()) == self.item);
        let chosen = match (input, input.plain()) {
            // By label, as it was drawn: the game may have changed the items since.
            (
                Input::Press(Spot::Item(ITEM, index)) | Input::Release(Spot::Item(ITEM, index)),
                _,
            ) => items.iter().position(|item| item.label() == BINDINGS[*index].label()),
            (Input::Hover(Spot::Item(ITEM, index)), _) => {
                self.item = Some(BINDINGS[*index].label());
                return true;
            }
            (_, Some(Code::Enter | Code::Char(' '))) => here,
            (_, Some(code @ (Code::Up | Code::Down))) => {
                let next = step_round(here.unwrap_or(0), items.len(), code == Code::Down);
                self.item = items.get(next).map(|item| item.label());
                return true;
            }
            (_, Some(Code::Char(letter))) => {
                let mut round = items.iter().cycle().skip(here.unwrap_or(0) + 1).take(items.len());
                let next = round.find(|item| begins_with(item.label(), letter));
                self.item = next.map(|item| item.label()).or(self.item);
                return true;
            }
            (Input::Press(_) | Input::RightClick(_), _)
            | (_, Some(Code::Esc | Code::Home | Code::PgUp)) => None,
            (Input::Key(_), None | Some(Code::F(_))) => {
                self.item = None;
                return false;
            }
            _ => return true,
        };
        self.item = None;
        if let Some(index) = chosen {
            items[index].run(cx);
        }
        true
    }

    fn choose(&mut self, keyword: usize, open: bool, view: &WindowView) {
        self.keyword = keyword;
        self.item = if open { self.items(view).first().map(|item| item.label()) } else { None };
    }

    fn items(&self, view: &WindowView) -> Vec<&'static Binding> {
        let mut items = keymap::available(view);
        items.retain(|item| item.is_in(MENUS[self.keyword].0));
        items
    }

    /// Draw it last: a pull-down covers the screen below.
    pub fn draw(&self, painter: &mut Painter, view: &WindowView) {
        if self.item.is_some() {
            painter.begin_layer();
        }
        let mut bar = painter.stage.top_bar;
        painter.bar(bar);
        let help = bar.take_right(11);
        bar = painter.text(bar, &format!(" {NAME}   "), Style::Bar);
        let mut left = 0;
        // In 1987 one keyword was always lit.
        let is_lit =
            self.is_open() || self.armed || self.is_under_mouse || view.core.config.classic;
        for (index, (_, name)) in MENUS.iter().enumerate() {
            let style = if is_lit && index == self.keyword { painter.on_bar() } else { Style::Bar };
            if index == self.keyword {
                left = bar.origin.x;
            }
            bar = painter.link(bar, &format!(" {name} "), style, Spot::Item(KEYWORD, index));
            bar.take_left(1);
        }
        painter.key_hints(help, &[(Key::plain(Code::F(10)), "Help")], Style::Bar);
        if self.item.is_some() {
            self.draw_pull_down(painter, left, view);
        }
    }

    fn draw_pull_down(&self, painter: &mut Painter, left: i32, view: &WindowView) {
        let items = self.items(view);
        let key = |item: &Binding| item.shortcut().map(|key| key.to_string()).unwrap_or_default();
        let captions = items.iter().map(|item| width(&item.caption(view))).max().unwrap_or(0);
        let keys = items.iter().map(|item| width(&key(item))).max().unwrap_or(0);
        let size =
            painter.stage.body.part(0, 0, captions + keys + 6, items.len() + 2).rectangle().size;
        let inside = painter.panel(painter.stage.pull_down(left, size), "");
        let inside = inside.centered(inside.columns, items.len());
        let captions = inside.columns.saturating_sub(keys + 4);
        for (row, item) in inside.each_row().zip(items) {
            let style = if Some(item.label()) == self.item { Style::Chosen } else { Style::Strong };
            let text = format!(" {:captions$}  {:keys$} ", item.caption(view), key(item));
            let index = BINDINGS.element_offset(item).unwrap_or(0);
            painter.link(row, &text, style, Spot::Item(ITEM, index));
        }
        painter.end_panel();
    }
}
