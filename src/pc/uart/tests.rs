use super::{Register::*, *};

fn programmed(framing: Framing) -> Uart {
    let (divisor, lcr) = program_for(framing);
    let mut uart = Uart::default();
    uart.write(Lcr, LCR_DLAB);
    uart.write(Data, divisor as u8);
    uart.write(Ier, (divisor >> 8) as u8);
    uart.write(Lcr, lcr);
    assert_eq!(uart.poll_signal(), Some(Signal::Framing(framing)));
    uart
}

fn run(uart: &mut Uart, milliseconds: u64) {
    while uart.run_to_next_event(Duration::from_millis(milliseconds)) {}
}

#[test]
fn the_manuals_default_is_divisor_384_and_lcr_1a() {
    assert_eq!(program_for(Framing::SERIAL), (384, 0x1A));
    assert_eq!(program_for(Framing::NETWORK), (12, 0x03));
}

#[test]
fn a_character_leaves_after_its_ten_bits_and_without_its_eighth() {
    let mut uart = programmed(Framing::SERIAL);
    uart.write(Data, b'A' | 0x80);
    assert_eq!(uart.read(Lsr), LSR_THR_EMPTY);
    run(&mut uart, 33);
    assert_eq!(uart.poll_signal(), None);
    run(&mut uart, 34);
    assert_eq!(uart.poll_signal(), Some(Signal::Bytes(b"A".to_vec())));
    assert_eq!(uart.read(Lsr), LSR_THR_EMPTY | LSR_TRANSMITTER_EMPTY);
}

#[test]
fn an_unread_character_is_overrun_and_interrupts_come_by_priority() {
    let mut uart = programmed(Framing::NETWORK);
    uart.write(Ier, 0x0F);
    uart.receive(b"ab");
    uart.set_modem_lines(ModemLines { carrier: true, ..ModemLines::default() });
    run(&mut uart, 3);
    assert_eq!((uart.read(Iir), uart.read(Lsr) & 0x1F), (IIR_LINE_STATUS, 0x03));
    assert_eq!((uart.read(Iir), uart.read(Data)), (IIR_RECEIVED, b'b'));
    assert_eq!(uart.read(Iir), IIR_THR_EMPTY);
    assert_eq!((uart.read(Iir), uart.read(Msr)), (IIR_MODEM_STATUS, 0x88));
    assert_eq!(uart.read(Iir), IIR_NONE);
}

#[test]
fn a_break_leaves_as_a_signal_and_arrives_as_a_zero_with_bi() {
    let mut uart = programmed(Framing::NETWORK);
    uart.write(Lcr, 0x03 | LCR_BREAK);
    uart.write(Lcr, 0x03);
    assert_eq!(uart.signals, [Signal::Break(true), Signal::Break(false)]);
    uart.receive_break();
    run(&mut uart, 2);
    assert_eq!((uart.read(Lsr) & 0x1F, uart.read(Data)), (0x11, 0));
}

#[test]
fn loopback_feeds_the_chip_its_own_outputs() {
    let mut uart = programmed(Framing::NETWORK);
    for (output, input) in [(0x01, 0x20), (0x02, 0x10), (0x04, 0x40), (0x08, 0x80)] {
        uart.write(Mcr, MCR_LOOP | output);
        assert_eq!(uart.read(Msr) & 0xF0, input);
    }
    uart.write(Data, b'x');
    run(&mut uart, 2);
    assert_eq!((uart.read(Data), uart.poll_signal()), (b'x', None));
}
