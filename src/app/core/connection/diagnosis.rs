//! The diagnosis tells from the bytes alone that a line is dead, or has the wrong speed or parity.
//! Serial drivers report no framing errors, so there is nothing else to go by.

use std::time::Duration;

use crate::pc::serial::{Framing, Parity};

const SILENCE: Duration = Duration::from_secs(8);
/// A burst is judged when it is this long, or when the line pauses.
const BURST_BYTES: usize = 48;
const SHORTEST_BURST: usize = 4;
const PAUSE: Duration = Duration::from_millis(700);
/// The same trouble is not reported again sooner.
const REPEAT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    NothingHeard,
    WrongSpeed,
    /// We take eight data bits, and the far end sends seven with this parity.
    SevenBits(Parity),
}

#[derive(Debug)]
pub struct LineMonitor {
    framing: Framing,
    heard_any: bool,
    answer_due: Option<Duration>,
    burst: Vec<u8>,
    burst_ends: Option<Duration>,
    reported: Option<(Diagnosis, Duration)>,
}

impl LineMonitor {
    pub fn new(framing: Framing) -> Self {
        Self {
            framing,
            heard_any: false,
            answer_due: None,
            burst: Vec::new(),
            burst_ends: None,
            reported: None,
        }
    }

    pub fn framing(&self) -> Framing {
        self.framing
    }

    /// Something was sent that ought to draw an answer.
    pub fn handle_sent(&mut self, now: Duration) {
        if !self.heard_any && self.reported.is_none() {
            self.answer_due.get_or_insert(now + SILENCE);
        }
    }

    pub fn handle_received(&mut self, now: Duration, byte: u8) -> Option<Diagnosis> {
        self.heard_any = true;
        self.answer_due = None;
        self.burst_ends = Some(now + PAUSE);
        self.burst.push(byte);
        if self.burst.len() < BURST_BYTES { None } else { self.judge(now) }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.answer_due.or(self.burst_ends)
    }

    pub fn advance(&mut self, now: Duration) -> Option<Diagnosis> {
        if self.deadline()? > now {
            return None;
        }
        if self.answer_due.take().is_some() {
            return self.report(now, Diagnosis::NothingHeard);
        }
        self.burst_ends = None;
        // A fast line heard slowly gives a byte or two a message, so short bursts add up.
        if self.burst.len() < SHORTEST_BURST { None } else { self.judge(now) }
    }

    fn judge(&mut self, now: Duration) -> Option<Diagnosis> {
        let diagnosis = diagnose(&self.burst, self.framing);
        self.burst.clear();
        self.report(now, diagnosis?)
    }

    fn report(&mut self, now: Duration, diagnosis: Diagnosis) -> Option<Diagnosis> {
        if let Some((last, at)) = self.reported
            && last != Diagnosis::NothingHeard
            && now < at + REPEAT
        {
            return None;
        }
        self.reported = Some((diagnosis, now));
        Some(diagnosis)
    }
}

fn diagnose(burst: &[u8], ours: Framing) -> Option<Diagnosis> {
    let count = |test: fn(&u8) -> bool| burst.iter().filter(|byte| test(byte)).count();
    let seven_bit_text = count(|byte| is_text(byte & 0x7F)) == burst.len();
    let high_letters = count(|byte| *byte >= 0x80 && (byte & 0x7F).is_ascii_alphanumeric());
    let low = count(u8::is_ascii);
    if seven_bit_text && high_letters > 0 && low > 0 && distinct(burst.iter().copied()) >= 6 {
        match count(|byte| byte.count_ones() % 2 == 1) {
            0 => return Some(Diagnosis::SevenBits(Parity::Even)),
            odd if odd == burst.len() => return Some(Diagnosis::SevenBits(Parity::Odd)),
            _ => {}
        }
    }
    let is_ansi = burst.windows(2).any(|pair| pair == b"\x1B[");
    let broken_utf8: usize = burst.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let controls = count(|byte| byte.is_ascii() && !is_text(*byte) && *byte != 0);
    let has_word = burst
        .split(|byte| !byte.is_ascii_lowercase())
        .any(|word| distinct(word.iter().copied()) >= 5);
    // A character cut off at each end of the burst is still UTF-8.
    let is_utf8 =
        low + broken_utf8 < burst.len() && broken_utf8 * 10 <= burst.len() && controls == 0;
    let is_picture = ours.data_bits == 8
        && burst.iter().all(|byte| is_text(*byte) || is_drawing(*byte) || is_symbol(*byte));
    if is_ansi || is_utf8 || has_word || is_picture {
        return None;
    }
    // NULs after a line's end are padding; elsewhere they are what a slow line looks like.
    let padded = burst.contains(&b'\r') || burst.contains(&b'\n');
    let is_odd = |byte: &u8| !(is_text(*byte) || is_drawing(*byte) || padded && *byte == 0);
    let odd = burst.iter().filter(|byte| is_odd(byte)).count();
    // Of random bytes, two in five are odd at eight bits, and one in five at seven.
    let one_in = if ours.data_bits == 8 { 3 } else { 6 };
    let is_art = count(|byte| is_drawing(*byte)) * 2 >= burst.len();
    let is_unbroken = burst.len() == BURST_BYTES && !burst.contains(&b' ') && !is_art;
    (odd >= 3 && (is_unbroken || odd * one_in >= burst.len())).then_some(Diagnosis::WrongSpeed)
}

fn distinct(bytes: impl Iterator<Item = u8>) -> usize {
    bytes.collect::<std::collections::BTreeSet<_>>().len()
}

fn is_text(byte: u8) -> bool {
    matches!(byte, b' '..=b'~' | 0x07..=0x0D | 0x1B)
}

/// These are code page 437's boxes, blocks, shades and dots.
fn is_drawing(byte: u8) -> bool {
    matches!(byte, 0xB0..=0xDF | 0xF9 | 0xFA)
}

/// These are its suits and arrowheads, which have the codes of control characters.
fn is_symbol(byte: u8) -> bool {
    matches!(byte, 0x03..=0x06 | 0x10 | 0x11)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::serial::SPEEDS;

    const TALK: &[u8] = b"(BOB) CHESS: WAITING\r(BOB) hello, are you there?\r";

    /// Returns what a UART set to `ours` makes of text sent with `theirs`, sampling each bit's
    /// middle.
    fn across(text: &[u8], theirs: Framing, ours: Framing) -> Vec<u8> {
        let frame = |byte: &u8| {
            let odd = byte.count_ones() % 2 == 1;
            let parity =
                (theirs.parity != Parity::None).then_some(odd == (theirs.parity == Parity::Even));
            let data: Vec<bool> = (0..theirs.data_bits).map(|bit| byte >> bit & 1 == 1).collect();
            [false].into_iter().chain(data).chain(parity).chain([true])
        };
        let wire: Vec<bool> = text.iter().flat_map(frame).collect();
        let bit = f64::from(theirs.speed) / f64::from(ours.speed);
        let level = |at: f64| wire.get(at as usize).copied().unwrap_or(true);
        let (mut heard, mut busy_until) = (Vec::new(), 0.0);
        for edge in (0..wire.len()).filter(|at| !wire[*at] && (*at == 0 || wire[at - 1])) {
            let sample = |number: u8| level(edge as f64 + (f64::from(number) + 0.5) * bit);
            if edge as f64 >= busy_until && !sample(0) {
                heard.push((0..ours.data_bits).map(|n| u8::from(sample(n + 1)) << n).sum());
                busy_until = edge as f64 + 9.5 * bit;
            }
        }
        heard
    }

    fn examine(bytes: &[u8], ours: Framing) -> Vec<Diagnosis> {
        let mut monitor = LineMonitor::new(ours);
        let heard = bytes.iter().filter_map(|byte| monitor.handle_received(Duration::ZERO, *byte));
        let found: Vec<Diagnosis> = heard.collect();
        found.into_iter().chain(monitor.advance(PAUSE)).collect()
    }

    #[test]
    fn a_wrong_speed_is_noticed_once_and_a_right_one_never() {
        let mut missed = 0;
        for shape in [Framing::NETWORK, Framing::SERIAL] {
            for (theirs, ours) in SPEEDS.into_iter().flat_map(|a| SPEEDS.map(|b| (a, b))) {
                let [theirs, ours] = [theirs, ours].map(|speed| Framing { speed, ..shape });
                let text = TALK.repeat(4 * (theirs.speed / ours.speed + 1) as usize);
                let expected = Vec::from_iter((theirs != ours).then_some(Diagnosis::WrongSpeed));
                let found = examine(&across(&text, theirs, ours), ours);
                if found != expected {
                    // At seven bits, a very fast line can come out as nothing but letters.
                    let excused = found.is_empty() && ours.data_bits == 7 && theirs.speed > 9600;
                    assert!(excused, "{theirs} at {ours}: {found:?}");
                    missed += 1;
                }
            }
        }
        assert!(missed <= 8, "{missed} of 180 wrong pairs");
    }

    #[test]
    fn seven_bits_heard_as_eight_name_the_parity() {
        for parity in [Parity::Even, Parity::Odd] {
            let theirs = Framing { speed: 9600, parity, ..Framing::SERIAL };
            let heard = across(&TALK[..21], theirs, Framing::NETWORK);
            assert_eq!(examine(&heard, Framing::NETWORK), [Diagnosis::SevenBits(parity)]);
        }
    }

    #[test]
    fn art_accents_and_padding_are_no_garbage() {
        for text in [
            &b"\xC9\xCD\xCD\xCD\xBB\r\n\xBA\xB0\xB1\xB2\xDB\xFE\xFA\xBA\r\n"[..],
            b"\x1B[1m\xFE\xFE\x10\x11\xAE\xAF\xF0\xF7\x1B[0m",
            b"(JOS\x90) \x87a a \x82t\x82 d\x82j\x85 jou\x82\r",
            "(ИВАН) привет, сыграем в шахматы?\r".as_bytes(),
            b"\x03\x04\x05\x06\x10\x11",
            b"OK\r\0\0\0\0\0\0\n",
        ] {
            assert_eq!(examine(&text.repeat(9), Framing::NETWORK), [], "{text:?}");
        }
    }

    #[test]
    fn silence_is_reported_once_and_only_if_nothing_was_ever_heard() {
        let [mut dead, mut alive] = [Framing::SERIAL; 2].map(LineMonitor::new);
        alive.handle_received(Duration::ZERO, b'x');
        for round in 0..3 {
            dead.handle_sent(SILENCE * round);
            alive.handle_sent(SILENCE * round);
            let found = dead.advance(SILENCE * (round + 1));
            assert_eq!(found, (round == 0).then_some(Diagnosis::NothingHeard));
            assert_eq!(alive.advance(SILENCE * (round + 1)), None);
        }
    }
}
