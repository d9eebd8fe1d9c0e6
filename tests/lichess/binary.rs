//! The real program, with its HTTP, its login and its token's file, against the model on loopback.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use cchess::internals::chess::Color;

use crate::support::{
    Guard, Program, Rig, cchess, eventually,
    lichess::{LichessServer, ME, TOKEN, Topic, browse},
};

fn command(server: &LichessServer, home: &Path, arguments: &[&str]) -> Command {
    let mut command = cchess();
    command.args(["--connect", "lichess://", "--headless", "--home"]).arg(home).args(arguments);
    command.env("CCHESS_LICHESS_URL", &server.url);
    command
}

fn with_token(server: &LichessServer, home: &Path, arguments: &[&str]) -> Program {
    Program::spawn(command(server, home, arguments).env("CCHESS_LICHESS_TOKEN", TOKEN))
}

fn until_streaming(server: &LichessServer, topic: Topic) {
    eventually("a stream", || server.model().is_streaming(&topic).then_some(()));
}

fn in_lobby(program: &mut Program, command: &str) {
    program.until_shown("Lichess lobby");
    program.run(command);
}

/// The address that the program shows while it waits for the browser.
fn login_page(program: &mut Program) -> String {
    let screen = program.until_shown("http://127.0.0.1:").screen.join(" ");
    screen.split(' ').rfind(|word| word.starts_with("http://127")).unwrap().to_owned()
}

/// A machine on virtual time shows where the menu's items are.
fn start_transcript(program: &mut Program) {
    let mut rig = Rig::new(Rig::wired("ann"));
    for label in [" Controls ", "Transcript"] {
        let at = rig.machine.locate(label).unwrap();
        rig.click(label);
        program.run(&format!("mouse {} {} left", at.x, at.y));
    }
    program.run("key Enter");
    program.until_shown("Transcript on");
}

/// The name and the text of every file under that folder.
fn files_in(folder: &Path) -> Vec<(String, String)> {
    let paths = glob::glob(&format!("{}/**/*", folder.display())).unwrap().flatten();
    let read = |path: &Path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
    paths.filter(|path| path.is_file()).map(|path| (name(&path), read(&path))).collect()
}

#[cfg(unix)]
#[test]
fn a_login_leaves_the_token_in_one_private_file_and_logging_out_revokes_it() {
    use std::os::unix::fs::PermissionsExt;

    let (server, home) = (LichessServer::start(), tempfile::tempdir().unwrap());
    // This browser only writes down where it was sent.
    let desktop = tempfile::tempdir().unwrap();
    let browser = desktop.path().join("browser.sh");
    fs::write(&browser, "echo \"$1\" > \"$0.part\" && mv \"$0.part\" \"$0.page\"").unwrap();
    let mut first = command(&server, home.path(), &["--seek", "--clock", "15+10"]);
    first.env("BROWSER", format!("sh {}", browser.display())).env("CCHESS_LOG", "trace");
    let mut program = Program::spawn(&mut first);
    assert!(program.answer(true).contains("Log in"));
    let page =
        eventually("the browser", || fs::read_to_string(browser.with_extension("sh.page")).ok());
    assert!(page.starts_with(&server.url) && page.contains("scope=board%3Aplay"), "{page}");
    assert!(browse(page.trim()).contains("CCHESS is logged in"));

    until_streaming(&server, Topic::Seek);
    let id = server.model().take_seek("Bob");
    program.until(|status| status.phase == "our-turn");
    start_transcript(&mut program);
    program.play("e4");
    eventually("the move", || (server.model().game(&id).uci() == "e2e4").then_some(()));
    server.model().finish(&id, "resign", Some(Color::White));
    let status = program.until(|status| status.result == "1-0");
    assert_eq!(program.finish(), Some(0));

    let log = program.errors();
    assert!(log.contains("lichess:") && !log.contains(TOKEN));
    assert!(!format!("{status:?}").contains(TOKEN));
    let files = files_in(home.path());
    let holders: Vec<_> = files.iter().filter(|(_, text)| text.contains(TOKEN)).collect();
    assert_eq!(holders.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["LICHESS.TOK"]);
    assert!(files.iter().any(|(_, text)| text.contains(&format!("{}/{id}", server.url))));
    let token_file = home.path().join("LICHESS.TOK");
    assert_eq!(fs::metadata(&token_file).unwrap().permissions().mode() & 0o777, 0o600);

    let other = LichessServer::start();
    Program::spawn(&mut command(&other, home.path(), &[])).until_shown("Log in to play");
    assert!(other.model().exchanges.is_empty());

    let mut program = Program::spawn(&mut command(&server, home.path(), &[]));
    program.until_shown("Logged in to Lichess as Ann");
    in_lobby(&mut program, "key F7");
    program.answer(true);
    program.until_shown("Logged out");
    assert!(server.model().is_revoked && !token_file.exists());
}

#[test]
fn a_login_that_is_refused_in_the_browser_says_so_and_a_stray_page_does_not_end_it() {
    let (server, home) = (LichessServer::start(), tempfile::tempdir().unwrap());
    let mut program = Program::spawn(&mut command(&server, home.path(), &[]));
    program.until_shown("Log in to play");
    in_lobby(&mut program, "key F7");
    let page = login_page(&mut program);
    assert!(browse(&format!("{page}/lichess?code=old&state=old")).contains("not the login"));
    assert!(server.model().exchanges.is_empty());

    server.model().denies_consent = true;
    assert!(browse(&page).contains("not logged in"));
    program.until_shown("it was cancelled in the browser");
    assert!(!home.path().join("LICHESS.TOK").exists());
}

#[test]
fn a_game_outlives_a_huge_line_a_dropped_link_and_a_crash() {
    let (server, home) = (LichessServer::start(), tempfile::tempdir().unwrap());
    let challenge = ["--start", "Bob", "--color", "black", "--clock", "5+3"];
    let mut program = with_token(&server, home.path(), &challenge);
    let id = eventually("the challenge", || Some(server.model().challenges.first()?.0.id.clone()));
    server.model().accept(&id);
    until_streaming(&server, Topic::Game(id.clone()));
    server.model().send_raw(&"x".repeat(3 << 20));
    server.model().play(&id, "e2e4");
    program.until(|status| status.moves.len() == 1);
    assert_eq!(server.model().requests("game/stream").len(), 1);

    server.model().is_unreachable = true;
    server.model().close_streams();
    program.until(|status| !status.online);
    program.play("c5");
    server.model().is_unreachable = false;
    eventually("the move", || (server.model().game(&id).uci() == "e2e4 c7c5").then_some(()));

    drop(program);
    server.model().play(&id, "g1f3");
    let mut program = with_token(&server, home.path(), &[]);
    assert!(program.answer(true).contains("Bob"));
    program.until(|status| status.moves.len() == 3);
    program.run("enter resign");
    assert_eq!(program.finish(), Some(0));
    assert_eq!(server.model().game(&id).status, "resign");
    assert!(files_in(home.path()).iter().all(|(_, text)| !text.contains(TOKEN)));
}

#[test]
fn a_challenge_is_awaited_and_the_room_lists_the_challenger() {
    let (server, home) = (LichessServer::start(), tempfile::tempdir().unwrap());
    let mut program = with_token(&server, home.path(), &["--await", "Bob"]);
    program.until(|status| status.online && status.phase == "awaiting");
    let game = server.model().new_game("Bob", ME, crate::support::lichess::Pace::Days(3));
    server.model().offer(game, Color::White);
    let room = program.until(|status| status.question.is_some()).room;
    assert_eq!(serde_json::to_string(&room).unwrap(), r#"[{"id":"Bob","state":"waiting"}]"#);
    program.answer(true);
    program.until(|status| status.phase == "their-turn");
}

#[test]
fn a_player_is_watched_with_no_account() {
    let (server, home) = (LichessServer::start(), tempfile::tempdir().unwrap());
    let id = server.model().pair("Max", "Eve");
    server.model().play(&id, "d2d4 d7d5");
    let mut program = Program::spawn(&mut command(&server, home.path(), &["--watch", "Max"]));
    program.until(|status| status.phase == "watching" && status.moves.len() == 2);
    server.model().play(&id, "c2c4");
    program.until(|status| status.moves.len() == 3);
}

#[cfg(unix)]
#[test]
fn https_is_spoken_only_to_a_server_whose_certificate_is_trusted() {
    let (server, home) = (LichessServer::start(), tempfile::tempdir().unwrap());
    for name in ["server", "stranger"] {
        let words = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -days 2 \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE \
             -keyout {name}.key -out {name}.pem"
        );
        let made = Command::new("openssl").args(words.split(' ')).current_dir(&home).output();
        assert!(made.unwrap().status.success());
    }
    let mut socat = Command::new("socat");
    let secure = "OPENSSL-LISTEN:0,bind=127.0.0.1,fork,verify=0,cert=server.pem,key=server.key";
    socat.args(["-d", "-d", secure, &server.url.replace("http://", "TCP:")]).current_dir(&home);
    let mut socat = Guard(socat.stderr(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(socat.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let listening = log.find(|line| line.contains("listening on")).unwrap();
    let url = format!("https://127.0.0.1:{}", listening.rsplit(':').next().unwrap());
    let trusting = |certificate: &str| {
        let mut command = command(&server, home.path(), &[]);
        command.env("CCHESS_LICHESS_URL", &url).env("CCHESS_LICHESS_TOKEN", TOKEN);
        command.env("SSL_CERT_FILE", home.path().join(certificate)).env_remove("SSL_CERT_DIR");
        Program::spawn(&mut command)
    };

    trusting("stranger.pem").until_shown("certificate is refused");
    assert!(server.model().exchanges.is_empty());
    let id = server.model().pair(ME, "Bob");
    let mut program = trusting("server.pem");
    program.play("e4");
    eventually("the move", || (server.model().game(&id).uci() == "e2e4").then_some(()));
}

#[test]
fn a_setting_that_cannot_be_used_ends_the_run_with_its_reason() {
    let (server, home) = (LichessServer::start(), tempfile::tempdir().unwrap());
    for (variable, value, words) in [
        ("CCHESS_LICHESS_URL", format!("{}/api", server.url), "only a scheme, a host and a port"),
        ("CCHESS_LICHESS_TOKEN", format!("Bearer {TOKEN}"), "only letters, digits"),
    ] {
        let mut program = Program::spawn(command(&server, home.path(), &[]).env(variable, value));
        assert_eq!(program.finish(), Some(1));
        let errors = program.errors();
        assert!(errors.contains(variable) && errors.contains(words), "{errors}");
        assert!(!errors.contains(TOKEN));
    }
    let output = command(&server, home.path(), &["--play", "computer"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(server.model().exchanges.is_empty());
}
