//! The core's events and orders wait here until they are polled.

use std::collections::VecDeque;

use super::{
    connection::{Connection, TraceDirection},
    event::{Event, Notice, Order},
    home::Home,
    wording,
};
use crate::conference;

pub struct CoreOutbox {
    home: Home,
    events: VecDeque<Event>,
    orders: VecDeque<Order>,
}

impl CoreOutbox {
    pub fn new(home: Home) -> Self {
        Self { home, events: VecDeque::new(), orders: VecDeque::new() }
    }

    pub fn emit(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub fn order(&mut self, order: Order) {
        self.orders.push_back(order);
    }

    /// A warning also goes to standard error, whichever front end there is.
    pub fn notify(&mut self, notice: Notice) {
        if notice.is_warning() {
            self.order(Order::Warn(wording::notice(&notice, &self.home)));
        }
        self.emit(Event::Notice(notice));
    }

    pub fn show_traffic(&mut self, connection: &Connection, direction: TraceDirection, line: &str) {
        if connection.is_demo_cable() && conference::holds_command(line) {
            let command = line.split_once(") ").map_or(line, |(_, command)| command);
            self.emit(Event::Traffic(direction, command.to_owned()));
        }
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn poll_order(&mut self) -> Option<Order> {
        self.orders.pop_front()
    }
}
