//! A program is a whole core and its UART, with a user who tries moves at random.

use std::time::Duration;

use cchess::internals::{
    app::{
        Config, Incoming,
        core::{
            Core,
            kriegspiel::{Advice, KriegspielCommand, KriegspielQuestion, Scene, Table},
        },
    },
    chess::{Illegal, Move, Square},
    kriegspiel::{Act, Rules},
    link::LinkEvent,
    pc::{
        com::ComPort,
        serial::{Framing, ModemLines, Signal},
    },
    play::kriegspiel::Reach,
};
use fastrand::Rng;

use super::judge::{self, Fault};

pub struct Program {
    core: Core,
    port: ComPort,
    switched_on: Duration,
    /// This is the start of a line that has not all left the UART.
    leaving: Vec<u8>,
}

impl Program {
    pub fn new(config: Config, now: Duration) -> Self {
        let (mut core, mut port) = (Core::new(config), ComPort::new(Framing::SERIAL));
        core.flush(&mut port);
        Self { core, port, switched_on: now, leaving: Vec::new() }
    }

    pub fn plug(&mut self, is_in: bool) {
        let lines = ModemLines { cts: is_in, dsr: is_in, ring: false, carrier: is_in };
        self.port.connector().set_modem_lines(lines);
        self.core.handle_incoming(Incoming::Modem(lines));
        let down = LinkEvent::Down { reason: "The cable is out.".into(), retrying: true };
        self.core.handle_incoming(Incoming::Link(if is_in { LinkEvent::Up } else { down }));
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        self.port.connector().receive(bytes);
    }

    /// Returns the lines that have left the UART.
    pub fn advance(&mut self, now: Duration) -> Vec<String> {
        let now = now - self.switched_on;
        self.port.advance(now);
        self.core.advance(now, &mut self.port);
        self.core.flush(&mut self.port);
        while self.core.poll_event().is_some() || self.core.poll_order().is_some() {}
        while let Some(signal) = self.port.connector().poll_signal() {
            if let Signal::Bytes(bytes) = signal {
                self.leaving.extend(bytes);
            }
        }
        let mut lines = Vec::new();
        while let Some(end) = self.leaving.iter().position(|byte| *byte == b'\r') {
            lines.push(String::from_utf8_lossy(&self.leaving[..end]).into_owned());
            self.leaving.drain(..=end);
        }
        lines
    }

    pub fn deadline(&self) -> Option<Duration> {
        let deadline = self.core.deadline().into_iter().chain(self.port.deadline()).min()?;
        Some(self.switched_on + deadline)
    }

    pub fn is_in_game(&self) -> bool {
        matches!(self.core.view().kriegspiel().scene(), Scene::Playing(table) if table.view.outcome.is_none())
    }

    /// Says whether a try of the opponent's stands in the backscreen or the debug view.
    pub fn shows_a_try(&self) -> bool {
        let connection = self.core.view().connection;
        let traced: Vec<u8> =
            connection.port().trace().rows().iter().flat_map(|(_, row)| row.clone()).collect();
        [connection.transcript().backscreen(), String::from_utf8_lossy(&traced)]
            .iter()
            .any(|text| text.contains("CHESS: ACT "))
    }

    /// The user looks at the screen. Returns the act that the program took from them, if any.
    pub fn take_a_look(&mut self, patience: usize, rng: &mut Rng) -> Result<Option<Act>, Fault> {
        let kriegspiel = self.core.view().kriegspiel();
        let command = match (kriegspiel.question(), kriegspiel.scene()) {
            (Some(KriegspielQuestion::Offer { .. } | KriegspielQuestion::Resume { .. }), _) => {
                KriegspielCommand::Answer(true)
            }
            (Some(KriegspielQuestion::Draw { .. }) | None, Scene::Playing(table)) => {
                judge::check_view(table.view, table.side)?;
                match choose(&table, patience, rng)? {
                    Some(command) => command,
                    None => return Ok(None),
                }
            }
            (Some(_), _) => KriegspielCommand::Answer(false),
            (None, Scene::Waiting(_)) if rng.u8(..30) == 0 => KriegspielCommand::CallAgain,
            (None, Scene::Over(_)) if rng.u8(..30) == 0 => KriegspielCommand::CallAgain,
            (None, _) => return Ok(None),
        };
        let act = if let KriegspielCommand::Act(act) = command { Some(act) } else { None };
        Ok(self.core.handle(command).ok().and(act))
    }
}

fn choose(
    table: &Table,
    patience: usize,
    rng: &mut Rng,
) -> Result<Option<KriegspielCommand>, Fault> {
    let view = table.view;
    for advice in &table.advice {
        match advice {
            Advice::Unreachable(_, Reach::OutOfStep | Reach::Refused)
            | Advice::AuditDiffers(..) => return Err(Fault::Diverged),
            Advice::LineDown | Advice::LogOn => return Ok(Some(KriegspielCommand::CallAgain)),
            _ => {}
        }
    }
    if table.advice.iter().any(|advice| matches!(advice, Advice::Unanswered(_))) {
        return Ok(None);
    }
    let act = match rng.u8(..40) {
        _ if view.plies() >= patience => Act::Resign,
        _ if !view.is_to_move() => return Ok(None),
        0 => Act::OfferDraw,
        1..3 if view.draw_is_offered => Act::AcceptDraw,
        3..20 if view.draw_is_offered => Act::DeclineDraw,
        3..8 if view.rules == Rules::Berkeley => Act::AskAny,
        39 => Act::Try(Move::new(Square::new(rng.u32(..64)), Square::new(rng.u32(..64)))),
        _ => {
            let own = view.position.board().occupied();
            let mut tries: Vec<Move> = own
                .into_iter()
                .flat_map(|from| Square::ALL.map(|to| Move::new(from, to)))
                .collect();
            tries.retain(|mv| {
                matches!(view.position.obstacle(*mv), None | Some(Illegal::NothingToCapture))
            });
            Act::Try(rng.choice(tries).expect("a king can always try"))
        }
    };
    Ok(Some(KriegspielCommand::Act(act)))
}
