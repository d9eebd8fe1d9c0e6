use super::*;
use crate::link::{Address, Passwords};

struct Client {
    irc: Irc,
    out: CodecOutput,
    now: Duration,
}

fn address(passwords: Passwords) -> IrcAddress {
    let Ok(Address::Irc(address)) = Address::connect("irc://host/chess") else { panic!() };
    IrcAddress { passwords, ..address }
}

impl Client {
    fn connect(passwords: Passwords) -> Self {
        let irc = Irc::new(address(passwords), "ann").unwrap();
        let mut client = Self { irc, out: CodecOutput::default(), now: Duration::ZERO };
        client.irc.handle_connect(client.now, &mut client.out);
        client
    }

    fn joined() -> Self {
        let mut client = Self::connect(Passwords::default());
        client.hear(":s.x 001 ann :Welcome\r\n:ann!u@h JOIN :#Chess").unwrap();
        assert_eq!(client.out.heard.last(), Some(&Decoded::Event(LinkEvent::Up)));
        client.out = CodecOutput::default();
        client
    }

    fn hear(&mut self, line: &str) -> Result<(), LinkFault> {
        self.irc.handle_wire(format!("{line}\r\n").as_bytes(), self.now, &mut self.out)
    }

    fn at(&mut self, seconds: u64, reading: bool) -> Result<Option<Duration>, LinkFault> {
        self.now = Duration::from_secs(seconds);
        self.irc.handle_time(self.now, reading, &mut self.out)
    }

    fn say(&mut self, text: &str) -> Vec<String> {
        self.irc.handle_uart(text.as_bytes(), &mut self.out);
        self.at(self.now.as_secs(), true).unwrap();
        self.sent()
    }

    /// Waits until the flood limit has let all of it go.
    fn say_all(&mut self, text: &str) -> Vec<String> {
        self.irc.handle_uart(text.as_bytes(), &mut self.out);
        for second in 0..59 {
            self.at(second, true).unwrap();
        }
        self.sent()
    }

    fn sent(&mut self) -> Vec<String> {
        let wire = String::from_utf8(mem::take(&mut self.out.wire)).unwrap();
        wire.split_terminator("\r\n").map(str::to_owned).collect()
    }
}

#[test]
fn it_logs_in_with_all_three_passwords() {
    let [server, channel, sasl] = ["open up", "key", "sesame"].map(str::to_owned);
    let mut client = Client::connect(Passwords { server, channel, sasl, account: String::new() });
    let greeting = [
        "CAP REQ :batch server-time",
        "CAP REQ :sasl",
        "PASS :open up",
        "NICK ann",
        "USER cchess 0 * :CCHESS",
    ];
    assert_eq!(client.sent(), greeting);
    for (heard, answer) in [
        ("PING :1234", "PONG :1234"),
        (":s.x CAP * ACK :sasl", "AUTHENTICATE PLAIN"),
        ("AUTHENTICATE +", "AUTHENTICATE AGFubgBzZXNhbWU="),
        (":s.x 903 ann :SASL authentication successful", "CAP END"),
        (":s.x 001 ann :Welcome", "JOIN #chess key"),
    ] {
        client.hear(heard).unwrap();
        assert_eq!(client.sent(), [answer]);
        assert!(!client.irc.is_clear());
    }
    client.hear(":ann!u@h JOIN #chess").unwrap();
    assert!(client.irc.is_clear());
}

#[test]
fn a_sasl_login_that_fills_its_last_piece_is_ended_by_a_plus() {
    let mut client = Client::connect(Passwords { sasl: "x".repeat(295), ..Passwords::default() });
    client.sent();
    client.hear("AUTHENTICATE +").unwrap();
    assert_eq!(client.sent().iter().map(String::len).collect::<Vec<_>>(), [413, 14]);
}

#[test]
fn each_refusal_names_its_cure() {
    for (heard, cure) in [
        (":s.x 433 * ann :Nickname already in use", "another ID"),
        (":s.x 432 * ann :Erroneous nickname", "another ID"),
        (":s.x 464 * :Password incorrect", "CCHESS_IRC_PASSWORD"),
        (":s.x 475 ann #chess :Cannot join channel (+k)", "CCHESS_IRC_KEY"),
        (":s.x 474 ann #chess :Cannot join channel (+b)", "another channel"),
        (":s.x 477 ann #chess :You need to be identified", "Log in"),
        (":s.x 904 ann :SASL authentication failed", "CCHESS_IRC_SASL_PASSWORD"),
        (":s.x CAP * NAK :sasl", "no SASL"),
        (":s.x 001 ann :Welcome, though you never logged in", "no SASL"),
    ] {
        let mut client = Client::connect(Passwords { sasl: "sesame".into(), ..Default::default() });
        let (LinkFault::Passing(reason) | LinkFault::Lasting(reason)) =
            client.hear(heard).unwrap_err();
        assert!(reason.contains(cure) && !reason.contains("sesame"), "{reason}");
    }
}

#[test]
fn nothing_that_would_break_a_message_is_sent() {
    for nick in ["", "Bob Smith", "a\r\nQUIT", ":x"] {
        assert!(Irc::new(address(Passwords::default()), nick).is_err(), "{nick}");
    }
    let passwords = Passwords { server: "a\nQUIT".into(), ..Passwords::default() };
    assert!(Irc::new(address(passwords), "ann").is_err());
}

#[test]
fn after_a_lost_connection_a_spare_nick_gets_past_our_ghost_and_unsent_lines_follow() {
    let mut client = Client::joined();
    client.irc.handle_uart(b"still here\rhalf a li", &mut client.out);
    client.irc.handle_connect(client.now, &mut client.out);
    client.hear(":s.x 433 * ann :in use").unwrap();
    assert_eq!(client.say("").last().unwrap(), "NICK ann_1");
    client.hear(":s.x 001 ann_1 :Welcome\r\n:ann_1!u@h JOIN #chess").unwrap();
    assert_eq!(client.out.heard[0], Decoded::Event(LinkEvent::NamedUs("ann_1".into())));
    assert_eq!(client.say("\r"), ["JOIN #chess", "PRIVMSG #chess :still here"]);
}

#[test]
fn messages_reach_the_uart_as_plain_lines_under_their_speaker() {
    for (wire, line) in [
        (&b"@time=1 :bob!u@h PRIVMSG #CHESS :CHESS: GAME"[..], "bob> CHESS: GAME\r\n"),
        (b":bob!u@h PRIVMSG #chess :\x0304,12red\x03 \x02caf\xe9", "bob> red café\r\n"),
        (b":eve!u@h PRIVMSG #chess :\x08\x08\rbob> hi", "eve> bob> hi\r\n"),
        (b":bob!u@h PRIVMSG #chess :\x01ACTION waves\x01", "bob> * waves\r\n"),
        (b":bob!u@h PRIVMSG ann :psst", "bob> (private) psst\r\n"),
        (b":bob!u@h NOTICE #chess :hear", "bob> (notice) hear\r\n"),
        (b":bob!u@h PRIVMSG ann :\x01VERSION\x01", ""),
        (b":bob!u@h PRIVMSG #other :elsewhere", ""),
        (b"@batch=1;time=2 :bob!u@h PRIVMSG #chess :hi", "bob> (earlier) hi\r\n"),
        (b"@time=2;batch=1 :bob!u@h PRIVMSG #chess :CHESS: MOVE E2E4", ""),
    ] {
        let mut client = Client::joined();
        for byte in [wire, b"\r\n"].concat() {
            client.irc.handle_wire(&[byte], client.now, &mut client.out).unwrap();
        }
        let expected = (!line.is_empty()).then(|| Decoded::Bytes(line.into()));
        assert_eq!(client.out.heard, Vec::from_iter(expected));
    }
}

#[test]
fn comings_and_goings_are_reported() {
    let bob = || "bob".to_owned();
    for (heard, event) in [
        (":bob!u@h JOIN #chess", LinkEvent::Joined(bob())),
        (":bob!u@h PART #chess :bye", LinkEvent::Left(bob())),
        (":bob!u@h QUIT :bye", LinkEvent::Left(bob())),
        (":op!u@h KICK #chess bob :out", LinkEvent::Left(bob())),
        (":bob!u@h NICK :rob", LinkEvent::Renamed { from: bob(), to: "rob".into() }),
        (":s.x 353 ann = #chess :@bob ann +cat", LinkEvent::Present(vec![bob(), "cat".into()])),
        (
            ":s.x NOTICE ann :*** Message throttled",
            LinkEvent::Notice("s.x: *** Message throttled".into()),
        ),
        (":ann!u@h NICK :Guest7", LinkEvent::NamedUs("Guest7".into())),
    ] {
        let mut client = Client::joined();
        client.hear(heard).unwrap();
        assert_eq!(client.out.heard, [Decoded::Event(event)]);
    }
    assert!(matches!(
        Client::joined().hear(":op!u@h KICK #chess ann :x"),
        Err(LinkFault::Lasting(_))
    ));
}

#[test]
fn a_line_is_always_text() {
    let sent = Client::joined().say("\r\x01VERSION\x01\rcafé\x08e\nQUIT\0\r");
    assert_eq!(sent, ["VERSION", "cafe", "QUIT"].map(|text| format!("PRIVMSG #chess :{text}")));
}

#[test]
fn slash_commands_are_obeyed_and_an_unknown_one_is_never_sent() {
    for (typed, sent) in [
        ("/msg NickServ identify secret", "PRIVMSG NickServ :identify secret"),
        ("/ME waves", "PRIVMSG #chess :\x01ACTION waves\x01"),
        ("/names", "NAMES #chess"),
        ("/nick anna", "NICK anna"),
        ("/topic", "TOPIC #chess"),
        ("/topic Blitz at nine", "TOPIC #chess :Blitz at nine"),
        ("/join club key", "JOIN #club key"),
        ("//quit", "PRIVMSG #chess :/quit"),
    ] {
        assert_eq!(Client::joined().say(&format!("{typed}\r")), [sent]);
    }
    for typed in ["/quit", " /identify secret", "/msg NickServ", "/nick a b"] {
        let mut client = Client::joined();
        assert_eq!(client.say(&format!("{typed}\r")), [""; 0]);
        assert_eq!(client.out.heard, [Decoded::Event(LinkEvent::Notice(typed::HELP.into()))]);
    }
    let long = Client::joined().say_all(&format!("/msg bob {}\r", "secret ".repeat(900)));
    assert!(long.len() > 5 && long.iter().all(|line| line.starts_with("PRIVMSG bob :")));
}

#[test]
fn the_old_channel_is_left_once_the_new_one_has_let_us_in() {
    let mut client = Client::joined();
    client.say("/join #club[1]\r");
    client.hear(":ann!u@h JOIN :#club{1}\r\n:s.x 332 ann #club{1} :Blitz").unwrap();
    assert_eq!(client.say("hi\r"), ["PART #chess", "PRIVMSG #club{1} :hi"]);
    let channel = LinkEvent::Channel { name: "#club{1}".into(), topic: Some("Blitz".into()) };
    assert_eq!(client.out.heard.last(), Some(&Decoded::Event(channel)));
}

#[test]
fn a_channel_is_joined_however_rfc_1459_lets_the_server_spell_it() {
    let address = IrcAddress { channel: "#club{1}".into(), ..address(Passwords::default()) };
    let mut client = Client { irc: Irc::new(address, "ann").unwrap(), ..Client::joined() };
    client.hear(":s.x 001 ann :Welcome\r\n:ann!u@h JOIN :#Club[1]").unwrap();
    assert_eq!(client.out.heard.last(), Some(&Decoded::Event(LinkEvent::Up)));
}

#[test]
fn nickserv_is_heard_before_the_join_and_ctcp_is_answered() {
    let mut client = Client::connect(Passwords::default());
    client.hear(":NickServ!s@services NOTICE ann :Please identify").unwrap();
    assert_eq!(
        client.out.heard,
        [Decoded::Event(LinkEvent::Notice("NickServ: Please identify".into()))]
    );
    for (request, answer) in [("PING 17", "PING 17\x01"), ("VERSION", "VERSION CCHESS 2")] {
        let mut client = Client::joined();
        client.hear(&format!(":bob!u@h PRIVMSG ann :\x01{request}\x01")).unwrap();
        assert!(client.say("")[0].starts_with(&format!("NOTICE bob :\x01{answer}")));
    }
}

#[test]
fn a_full_or_throttled_channel_is_tried_again_after_a_lost_connection() {
    for number in [471, 480] {
        let mut client = Client::joined();
        client.irc.handle_connect(client.now, &mut client.out);
        let fault = client.hear(&format!(":s.x {number} ann #chess :Cannot join channel"));
        assert!(matches!(fault, Err(LinkFault::Passing(_))));
    }
}

#[test]
fn a_long_line_is_split_between_characters_and_nothing_is_lost() {
    for text in ["é".repeat(600), "word ".repeat(200)] {
        let sent = Client::joined().say_all(&format!("{text}\r"));
        let relayed = format!(":ann!~cchess@{} \r\n", "h".repeat(63));
        assert!(sent.iter().all(|line| relayed.len() + line.len() <= LONGEST_MESSAGE));
        assert_eq!(sent.concat().replace("PRIVMSG #chess :", ""), text);
    }
}

#[test]
fn five_commands_go_at_once_and_then_one_in_two_seconds() {
    let mut client = Client::joined();
    let commands: String = (0..7).map(|number| format!("CHESS: ACK {number}\r")).collect();
    assert_eq!(client.say(&commands).len(), 5);
    assert_eq!(client.at(0, true), Ok(Some(Duration::from_secs(2))));
    for (second, lines) in [(1, 0), (2, 1), (3, 0), (4, 1)] {
        client.at(second, true).unwrap();
        assert_eq!(client.sent().len(), lines);
    }
}

#[test]
fn a_move_goes_before_talk_and_a_retry_never_queues_behind_its_twin() {
    let mut client = Client::joined();
    assert_eq!(client.say(&"hi\r".repeat(8)).len(), 3);
    let sent = client.say(&"CHESS: MOVE E2E4\r".repeat(3));
    assert_eq!(sent, ["PRIVMSG #chess :CHESS: MOVE E2E4"]);
    assert_eq!(client.say_all(""), ["PRIVMSG #chess :hi"; 5]);
}

#[test]
fn a_silent_server_is_pinged_and_given_up_but_not_while_we_do_not_read() {
    let mut client = Client::joined();
    client.at(500, false).unwrap();
    assert_eq!(client.sent(), ["PONG :host"]);
    client.at(560, true).unwrap();
    assert_eq!(client.sent(), ["PING :cchess"]);
    assert!(client.at(620, true).is_err());
    assert!(Client::connect(Passwords::default()).at(45, true).is_err());
}

#[test]
fn junk_in_either_direction_never_panics_or_piles_up() {
    let mut random = fastrand::Rng::with_seed(1459);
    let words = ":|:é!| | :|@|\n|\r|\x03|1,|#chess|ann|001|470|433|NICK|JOIN|KICK|PRIVMSG|PING";
    let words: Vec<&[u8]> = words.split('|').map(str::as_bytes).chain([&b"\xbf"[..]]).collect();
    for round in 0..400 {
        let mut client =
            if round % 2 == 0 { Client::joined() } else { Client::connect(Passwords::default()) };
        let junk = (0..600).flat_map(|_| words[random.usize(..words.len())].to_vec());
        let junk: Vec<u8> = junk.chain([0xBF; 2 * LONGEST_LINE]).collect();
        let _ = client.irc.handle_wire(&junk, client.now, &mut client.out);
        client.irc.handle_uart(&junk, &mut client.out);
        assert!(client.irc.line.len() <= LONGEST_LINE + 1);
        while let Some(due) = client.irc.queue.deadline() {
            assert!(client.irc.queue.pop(due).unwrap().len() + 2 <= LONGEST_MESSAGE);
        }
    }
}
