//! A dialog stacks these parts above its buttons.

use crate::{
    app::window::widgets::{
        Area, Field, Input, List, Painter, Spot, Style, begins_with, fit, step_round, width, wrap,
    },
    pc::input::Code,
};

const PART: &str = "dialog part";
const EARLIER: &str = "dialog choice back";
const OFFER: &str = "dialog offer";
/// An offer's spot holds both its field and its own number.
const OFFERS_A_FIELD: usize = 64;
const OFFER_ROWS: usize = 2;
/// This stands before the offers, to tie them to their field.
const OR: &str = "or ";

#[derive(Clone, Debug)]
pub enum Part<K> {
    Text(String),
    Field { key: K, label: &'static str, field: Field, offers: Vec<String> },
    Choice { key: K, label: &'static str, options: Vec<String>, chosen: usize },
    List { items: Vec<String>, list: List, rows: usize },
}

pub enum Effect {
    Changed,
    RowChosen(usize),
}

/// Returns the index of the field or choice that was clicked.
pub fn clicked(input: &Input) -> Option<usize> {
    input.pressed(PART).or(input.pressed(EARLIER))
}

pub fn rows_of(text: &str, columns: usize) -> usize {
    text.split('\n').map(|line| wrap(line, columns).len()).sum()
}

impl<K> Part<K> {
    pub fn key(&self) -> Option<&K> {
        match self {
            Self::Field { key, .. } | Self::Choice { key, .. } => Some(key),
            Self::Text(_) | Self::List { .. } => None,
        }
    }

    pub fn label(&self) -> Option<&'static str> {
        match self {
            Self::Field { label, .. } | Self::Choice { label, .. } => Some(label),
            Self::Text(_) | Self::List { .. } => None,
        }
    }

    /// Keys reach only the part in focus. The mouse also reaches a list or an offer without it.
    pub fn input(&mut self, input: &Input, index: usize, focused: bool) -> Option<Effect> {
        let by_mouse = !matches!(input, Input::Key(_) | Input::Paste(_));
        match self {
            Self::List { list, rows, .. } if by_mouse || focused => {
                return list.input(input, *rows).map(Effect::RowChosen);
            }
            Self::Field { field, offers, .. }
                if let Some(spot) = input.pressed(OFFER)
                    && spot / OFFERS_A_FIELD == index =>
            {
                field.set(offers.get(spot % OFFERS_A_FIELD)?);
            }
            Self::Field { field, offers, .. } if focused => {
                if let Some(code @ (Code::PgUp | Code::PgDn)) = input.plain() {
                    let here = offers.iter().position(|offer| offer == field.text());
                    let next =
                        here.map_or(0, |here| step_round(here, offers.len(), code == Code::PgDn));
                    field.set(offers.get(next)?);
                } else if !field.input(input) {
                    return None;
                }
            }
            Self::Choice { options, chosen, .. } if focused => {
                *chosen = next_option(options, *chosen, input)?;
            }
            _ => return None,
        }
        Some(Effect::Changed)
    }

    pub fn rows(&self, columns: usize, labels: usize) -> usize {
        match self {
            Self::Text(text) => rows_of(text, columns),
            Self::Field { offers, .. } => {
                let places = place_offers(offers, columns, labels);
                1 + places.last().map_or(0, |place| place.row + 1)
            }
            Self::Choice { .. } => 1,
            Self::List { rows, .. } => *rows,
        }
    }

    /// `labels` is the width of the dialog's widest label.
    pub fn draw(
        &self,
        painter: &mut Painter,
        area: Area,
        labels: usize,
        index: usize,
        focused: bool,
    ) {
        let mut row = area.row(0);
        if let Some(label) = self.label() {
            painter.spot(row.rectangle(), Spot::Item(PART, index));
            row = painter.text(row, &fit(label, labels + 1), Style::Quiet);
        }
        match self {
            Self::Text(text) => {
                painter.paragraph(area, text, Style::Strong);
            }
            Self::List { items, list, .. } => list.draw(painter, area, |item| items[item].clone()),
            Self::Field { field, offers, .. } => {
                row = painter.text(row, "[", Style::Quiet);
                let end = row.take_right(1);
                field.draw(painter, row, focused);
                painter.text(end, "]", Style::Quiet);
                let places = place_offers(offers, area.columns, labels);
                if !places.is_empty() {
                    painter.text(area.part(labels + 1, 1, OR.len(), 1), OR, Style::Quiet);
                }
                for OfferPlace { number, column, row } in places {
                    let spot = Spot::Item(OFFER, index * OFFERS_A_FIELD + number);
                    let place = area.part(column, 1 + row, width(&offers[number]), 1);
                    painter.link(place, &offers[number], Style::Notice, spot);
                    painter.underline(place);
                }
            }
            Self::Choice { options, chosen, .. } => {
                row = painter.link(row, "◄", Style::Quiet, Spot::Item(EARLIER, index));
                let widest = options.iter().map(|option| width(option)).max().unwrap_or(0);
                let option = options.get(*chosen).map_or("", String::as_str);
                let text = format!(" {} ", fit(option, widest.min(row.columns.saturating_sub(3))));
                row = painter.text(row, &text, if focused { Style::Chosen } else { Style::Strong });
                painter.text(row, "►", Style::Quiet);
            }
        }
    }
}

struct OfferPlace {
    number: usize,
    column: usize,
    row: usize,
}

/// Fills the rows under a field with its offers. Those that find no room are left out.
fn place_offers(offers: &[String], columns: usize, labels: usize) -> Vec<OfferPlace> {
    let left = labels + 1 + OR.len();
    let (mut column, mut row) = (left, 0);
    let mut places = Vec::new();
    for (number, offer) in offers.iter().enumerate().take(OFFERS_A_FIELD) {
        if left + width(offer) <= columns && column + width(offer) > columns && row + 1 < OFFER_ROWS
        {
            (column, row) = (left, row + 1);
        }
        if column + width(offer) <= columns {
            places.push(OfferPlace { number, column, row });
            column += width(offer) + 2;
        }
    }
    places
}

/// An arrow or a click goes to a neighbour, and a letter to the next option that begins with it.
fn next_option(options: &[String], chosen: usize, input: &Input) -> Option<usize> {
    let code = input.plain();
    if code == Some(Code::Left) || input.pressed(EARLIER).is_some() {
        return Some(step_round(chosen, options.len(), false));
    }
    if matches!(code, Some(Code::Right | Code::Char(' '))) || input.pressed(PART).is_some() {
        return Some(step_round(chosen, options.len(), true));
    }
    let letter = input.typed()?;
    let mut round = (1..=options.len()).map(|ahead| (chosen + ahead) % options.len());
    round.find(|index| begins_with(&options[*index], letter))
}
