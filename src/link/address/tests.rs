use super::{AddressError::*, *};

#[test]
fn addresses_are_read_as_people_write_them_and_shown_so_that_they_parse_back() {
    for (typed, shown) in [
        (" TCP://Chess.Example:1987/ ", "tcp://chess.example:1987"),
        ("tcp://[::1]:1987", "tcp://[::1]:1987"),
        ("telnet://bbs.example", "telnet://bbs.example:23"),
        ("telnet://[::1]", "telnet://[::1]:23"),
        ("irc://irc.example/chess", "irc://irc.example:6667/chess"),
        ("ircs://irc.example/#chess", "ircs://irc.example:6697/chess"),
        ("ircs://irc.example:7000/%23%23chess/", "ircs://irc.example:7000/##chess"),
        ("irc://irc.example/&local", "irc://irc.example:6667/&local"),
        ("listen://1987", "listen://127.0.0.1:1987"),
        ("listen://0.0.0.0:1987", "listen://0.0.0.0:1987"),
        ("/dev/ttyUSB0", "/dev/ttyUSB0"),
        ("piggyback:/dev/ttyUSB0", "piggyback:/dev/ttyUSB0"),
    ] {
        let address: Address = typed.parse().unwrap();
        assert_eq!(address.to_string(), shown);
        assert_eq!(shown.parse(), Ok(address));
    }
}

#[test]
fn each_mistake_gets_its_own_error() {
    for (typed, error) in [
        ("host:1987", Scheme),
        ("http://host", Scheme),
        ("tcp://host", NoPortNumber),
        ("tcp://:1987", NoHost),
        ("tcp://host:0", PortNumber),
        ("tcp://host:65536", PortNumber),
        ("tcp://::1:1987", Host),
        ("tcp://two words:1987", Host),
        ("telnet://host/path", Trailing),
        ("irc://host", NoChannel),
        ("irc://host/#", NoChannel),
        ("irc://host/a,b", Channel),
        ("irc://host/a\r\nQUIT", Channel),
        ("irc://ann:secret@host/chess", Secret),
        ("irc://host/chess?key=secret", Secret),
    ] {
        assert_eq!(Address::connect(typed), Err(error), "{typed}");
    }
    assert_eq!(Address::listen(""), Err(NoPortNumber));
    assert_eq!(Address::listen("99999"), Err(PortNumber));
    assert_eq!(Address::port(" ", false), Err(NoPort));
    assert_eq!(Address::port("tcp://host:1987", false), Err(NotAPort));
}

#[test]
fn passwords_are_never_shown() {
    let Ok(Address::Irc(mut irc)) = Address::connect("irc://host/chess") else { panic!() };
    let secret = || "sesame".to_owned();
    irc.passwords =
        Passwords { server: secret(), channel: secret(), sasl: secret(), account: secret() };
    let address = Address::Irc(irc);
    assert!(!format!("{address} {address:?} {}", address.label()).contains("sesame"));
}

#[test]
fn com_words_name_devices() {
    assert_eq!(["com2", "COM12:"].map(com_number), [Some(2), Some(12)]);
    assert_eq!(["COM0", "COM", "COM+1", "COéM", "COM999"].map(com_number), [None; 5]);
    let path = if cfg!(windows) { "COM2" } else { "/dev/ttyS1" };
    assert_eq!(Address::port("com2", false).unwrap().to_string(), path);
}
