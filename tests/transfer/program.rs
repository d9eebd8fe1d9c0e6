//! The real program against `sz` and `rz`, on a pseudo-terminal and through telnet.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{ChildStdin, Command, Stdio},
    sync::{Arc, Mutex},
    thread,
};

use crate::{
    Noise, awkward_bytes,
    support::{Cable, Guard, Program, eventually},
};

const IAC: u8 = 255;
const BINARY: u8 = 0;

#[derive(Clone, Copy, Debug)]
enum Way {
    PseudoTerminal,
    /// The server agrees to binary mode.
    Telnet,
    /// It refuses, so each bare CR has a NUL after it.
    TelnetInText,
}

const WAYS: [Way; 3] = [Way::PseudoTerminal, Way::Telnet, Way::TelnetInText];

/// This stands between the line and whichever of lrzsz's programs is running.
struct Relay {
    way: Way,
    line: Box<dyn Write + Send>,
    peer: Option<ChildStdin>,
    noise: Noise,
    /// It holds an unfinished telnet command, or a CR.
    held: Vec<u8>,
}

impl Relay {
    fn pass_to_peer(&mut self, bytes: &[u8]) {
        let mut data = Vec::new();
        for &byte in bytes {
            let held = std::mem::take(&mut self.held);
            match (self.way, &held[..], byte) {
                (Way::PseudoTerminal, ..) | (_, [IAC], IAC) => data.push(byte),
                (_, [IAC], _) => self.held = vec![IAC, byte],
                (way, &[IAC, verb], option) => {
                    // WILL is 251, and WONT, DO and DONT follow it.
                    let refuses = u8::from(matches!(way, Way::TelnetInText) || verb % 2 == 0);
                    let answer = if verb <= 252 { 253 } else { 251 } + refuses;
                    assert_eq!(option, BINARY);
                    let _ = self.line.write_all(&[IAC, answer, option]);
                }
                (_, _, IAC) => self.held = vec![IAC],
                (Way::TelnetInText, b"\r", 0) => {}
                _ => {
                    self.held = vec![byte];
                    data.push(byte);
                }
            }
        }
        let data = self.noise.damage(&data);
        if let Some(peer) = &mut self.peer {
            let _ = peer.write_all(&data);
        }
    }

    fn encode(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut wire = Vec::new();
        for byte in self.noise.damage(bytes) {
            match (self.way, byte) {
                (Way::Telnet | Way::TelnetInText, IAC) => wire.extend([IAC, IAC]),
                (Way::TelnetInText, b'\r') => wire.extend(b"\r\0"),
                _ => wire.push(byte),
            }
        }
        wire
    }
}

struct Bbs {
    program: Program,
    folder: tempfile::TempDir,
    relay: Arc<Mutex<Relay>>,
    _cable: Option<Cable>,
}

impl Bbs {
    fn call(way: Way) -> Self {
        let (mut program, mut reader, line, cable): (
            _,
            Box<dyn Read + Send>,
            Box<dyn Write + Send>,
            _,
        );
        if matches!(way, Way::PseudoTerminal) {
            let both = Cable::new();
            program = Program::start(&["--port", &both.ends[0], "115200", "NONE", "DATA8"]);
            let end = fs::File::options().read(true).write(true).open(&both.ends[1]).unwrap();
            // `sz` would take the C of our greeting for a request for YMODEM.
            BufReader::new(&end).skip_until(b'\r').unwrap();
            (reader, line, cable) = (Box::new(end.try_clone().unwrap()), Box::new(end), Some(both));
        } else {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let url = format!("telnet://{}", listener.local_addr().unwrap());
            program = Program::start(&["--connect", &url, "115200"]);
            let (socket, _) = listener.accept().unwrap();
            (reader, line, cable) = (Box::new(socket.try_clone().unwrap()), Box::new(socket), None);
        }
        let relay = Relay { way, line, peer: None, noise: Noise::none(), held: Vec::new() };
        let relay = Arc::new(Mutex::new(relay));
        let shared = relay.clone();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                shared.lock().unwrap().pass_to_peer(&buffer[..count]);
            }
        });
        program.until(|status| status.online);
        program.run("key F1");
        program.until_shown("F1 Board");
        Self { program, folder: tempfile::tempdir().unwrap(), relay, _cable: cable }
    }

    fn run(&self, command: &str) -> Guard {
        let mut words = command.split(' ');
        let mut peer = Command::new(words.next().unwrap());
        peer.args(words).current_dir(&self.folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut peer = peer.stderr(Stdio::null()).spawn().expect("lrzsz is installed");
        self.relay.lock().unwrap().peer = peer.stdin.take();
        let (mut output, relay) = (peer.stdout.take().unwrap(), self.relay.clone());
        thread::spawn(move || {
            let mut buffer = [0; 1024];
            while let Ok(count @ 1..) = output.read(&mut buffer) {
                let mut relay = relay.lock().unwrap();
                let wire = relay.encode(&buffer[..count]);
                let _ = relay.line.write_all(&wire);
            }
        });
        Guard(peer)
    }

    fn downloads(&self) -> PathBuf {
        self.program.home().join("downloads")
    }
}

#[track_caller]
fn await_file(path: &Path, bytes: &[u8]) {
    eventually(&path.display().to_string(), || (fs::read(path).ok()? == bytes).then_some(()));
}

#[track_caller]
fn await_success(mut peer: Guard) {
    assert!(eventually("lrzsz to end", || peer.0.try_wait().unwrap()).success());
}

fn batch() -> [(&'static str, Vec<u8>); 3] {
    [("all.bin", awkward_bytes(12_000)), ("empty.bin", Vec::new()), ("last.bin", vec![IAC; 2000])]
}

#[test]
fn a_batch_comes_down_by_itself_and_goes_up_again() {
    for way in WAYS {
        let mut bbs = Bbs::call(way);
        for (name, bytes) in batch() {
            fs::write(bbs.folder.path().join(name), bytes).unwrap();
        }
        await_success(bbs.run("sz all.bin empty.bin last.bin"));
        bbs.program.until_shown("Received downloads/all.bin");
        for (name, bytes) in batch() {
            await_file(&bbs.downloads().join(name), &bytes);
            fs::remove_file(bbs.folder.path().join(name)).unwrap();
        }

        let receiver = bbs.run("rz");
        bbs.program.until_shown("waiting for files");
        bbs.program.run(&format!("enter {}/*.bin", bbs.downloads().display()));
        await_success(receiver);
        for (name, bytes) in batch() {
            await_file(&bbs.folder.path().join(name), &bytes);
        }
    }
}

#[test]
fn a_sender_that_was_waiting_when_we_greeted_the_cable_still_delivers() {
    let (cable, far) = (Cable::new(), tempfile::tempdir().unwrap());
    for (name, bytes) in batch() {
        fs::write(far.path().join(name), bytes).unwrap();
    }
    let end = || fs::File::options().read(true).write(true).open(&cable.ends[1]).unwrap();
    let mut sender = Command::new("sz");
    sender.args(batch().map(|(name, _)| name)).current_dir(&far).stderr(Stdio::null());
    let _sender = Guard(sender.stdin(end()).stdout(end()).spawn().expect("lrzsz is installed"));
    // Its invitation shows that it is listening.
    BufReader::new(fs::File::open(&cable.ends[0]).unwrap()).skip_until(b'B').unwrap();

    let mut program = Program::start(&["--port", &cable.ends[0], "115200", "NONE", "DATA8"]);
    program.until_shown("Received downloads/all.bin");
    for (name, bytes) in batch() {
        await_file(&program.home().join("downloads").join(name), &bytes);
    }
}

#[test]
fn noise_is_overcome_both_ways() {
    for way in [Way::PseudoTerminal, Way::Telnet] {
        let (mut bbs, bytes) = (Bbs::call(way), awkward_bytes(20_000));
        bbs.relay.lock().unwrap().noise = Noise::new(7000, 3);
        fs::write(bbs.folder.path().join("down"), &bytes).unwrap();
        let sender = bbs.run("sz down");
        await_file(&bbs.downloads().join("down"), &bytes);
        bbs.program.until_shown("Received downloads/down");
        drop(sender);

        fs::write(bbs.program.home().join("up"), &bytes).unwrap();
        let _receiver = bbs.run("rz");
        bbs.program.run("upload up");
        await_file(&bbs.folder.path().join("up"), &bytes);
    }
}

#[test]
fn a_download_that_is_cut_is_resumed() {
    for way in [Way::PseudoTerminal, Way::Telnet] {
        let (mut bbs, bytes) = (Bbs::call(way), awkward_bytes(70_000));
        fs::write(bbs.folder.path().join("big"), &bytes).unwrap();
        let sender = bbs.run("sz big");
        let partial = eventually("a part of the file", || {
            let mut paths = fs::read_dir(bbs.downloads()).ok()?.flatten().map(|entry| entry.path());
            paths.find(|path| fs::read(path).is_ok_and(|bytes| !bytes.is_empty()))
        });
        drop(sender);
        bbs.program.run("key Esc");
        bbs.program.until_shown("What has come is in");
        assert_eq!(partial.extension().unwrap(), "part");

        // Only a download that resumes keeps this mark.
        let mut marked = fs::read(&partial).unwrap();
        marked[0] = b'!';
        fs::write(&partial, marked).unwrap();
        await_success(bbs.run("sz big"));
        await_file(&bbs.downloads().join("big"), &[b"!", &bytes[1..]].concat());
        assert!(!partial.exists());
    }
}

#[test]
fn an_upload_resumes_where_the_receiver_says() {
    for way in [Way::PseudoTerminal, Way::Telnet] {
        let (mut bbs, bytes) = (Bbs::call(way), awkward_bytes(20_480));
        fs::write(bbs.program.home().join("big"), &bytes).unwrap();
        fs::write(bbs.folder.path().join("big"), [b'!'; 10_240]).unwrap();
        let receiver = bbs.run("rz --resume");
        bbs.program.run("upload big");
        assert_eq!(bbs.program.finish(), Some(0));
        await_success(receiver);
        await_file(&bbs.folder.path().join("big"), &[&[b'!'; 10_240], &bytes[10_240..]].concat());
    }
}

#[test]
fn xmodem_goes_both_ways() {
    for way in WAYS {
        let (mut bbs, bytes) = (Bbs::call(way), awkward_bytes(4096));
        fs::write(bbs.folder.path().join("down"), &bytes).unwrap();
        let sender = bbs.run("sx --1k down");
        bbs.program.run("key Ctrl-PgDn\nenter down");
        await_success(sender);
        await_file(&bbs.downloads().join("down"), &bytes);

        let path = bbs.downloads().join("down");
        bbs.program
            .run(&format!("key Ctrl-PgUp\ntype {}\nkey Tab\nkey Left\nkey Enter", path.display()));
        bbs.program.until_shown("XMODEM-1K upload");
        await_success(bbs.run("rx --with-crc up"));
        await_file(&bbs.folder.path().join("up"), &bytes);
    }
}
