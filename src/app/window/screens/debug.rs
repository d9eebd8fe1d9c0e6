//! With `/X`, this screen shows the UART's registers and the last bytes each way.

use crate::{
    app::{
        core::connection::{TRACE_ROW_BYTES, TraceDirection},
        window::{
            keymap::DEBUG_KEY,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            status_line::draw_status_line,
            widgets::{Input, Painter, Stage, Style},
        },
    },
    pc::{
        input::{Code, Key},
        uart::Register,
    },
};

/// Each comes with the data sheet's names for its bits, the lowest first.
const REGISTERS: [(&str, Register, &str); 6] = [
    ("IER", Register::Ier, "ERBFI ETBEI ELSI EDSSI"),
    ("LCR", Register::Lcr, "WLS0 WLS1 STB PEN EPS STICK BREAK DLAB"),
    ("MCR", Register::Mcr, "DTR RTS OUT1 OUT2 LOOP"),
    ("IIR", Register::Iir, "NONE ID0 ID1"),
    ("LSR", Register::Lsr, "DR OE PE FE BI THRE TEMT"),
    ("MSR", Register::Msr, "DCTS DDSR TERI DDCD CTS DSR RI DCD"),
];

pub struct DebugScreen;

impl Screen for DebugScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        let Stage { top_bar, body, .. } = painter.stage;
        painter.bar(top_bar);
        let back = painter.text(top_bar, " Debug    ", Style::Bar);
        painter.key_hints(back, &[(Key::plain(Code::Esc), "Back")], Style::Bar);
        draw_status_line(painter, view);

        let (uart, mut body) = (view.core.connection.port().registers(), body.inset(1, 0));
        let title = format!(
            "8250 UART: divisor {:04X}, RBR {:02X}",
            uart.divisor(),
            uart.get(Register::Data)
        );
        painter.rule(body.take_top(1), &title);
        let mut rows = body.take_top(REGISTERS.len() / 2);
        let left = rows.take_left(rows.columns / 2);
        for (row, (name, register, bits)) in left.each_row().chain(rows.each_row()).zip(REGISTERS) {
            let value = uart.get(register);
            let set = bits.split(' ').enumerate().filter(|(bit, _)| value >> bit & 1 == 1);
            let rest = painter.text(row, &format!("{name} {value:02X}  "), Style::Notice);
            painter.text(
                rest,
                &set.map(|(_, name)| name).collect::<Vec<_>>().join(" "),
                Style::Plain,
            );
        }

        let trace = view.core.connection.port().trace();
        let [sent, received] =
            [TraceDirection::Sent, TraceDirection::Received].map(|way| trace.total(way));
        let rows = trace.rows();
        let held = if trace.is_held() { ", and held until the Kriegspiel game ends" } else { "" };
        painter.rule(body.take_top(1), &format!("Bytes: {sent} sent, {received} received{held}"));
        let last = rows.iter().skip(rows.len().saturating_sub(body.rows));
        for (row, (direction, bytes)) in body.each_row().zip(last) {
            let (name, style) = match direction {
                TraceDirection::Sent => ("TX", Style::Strong),
                TraceDirection::Received => ("RX", Style::Plain),
            };
            let hex: String = bytes.iter().map(|byte| format!("{byte:02X} ")).collect();
            let glyph =
                |byte: &u8| if (b' '..=b'~').contains(byte) { char::from(*byte) } else { '·' };
            let text: String = bytes.iter().map(glyph).collect();
            painter.text(row, &format!("{name}   {hex:0$}  {text}", 3 * TRACE_ROW_BYTES), style);
        }
    }

    fn input(&mut self, input: &Input, _cx: &mut Context) -> Flow {
        match input {
            Input::Key(DEBUG_KEY | Key(_, Code::Esc)) | Input::RightClick(_) => Flow::Close,
            _ => Flow::Pass,
        }
    }
}
