//! Turns the options into a machine, and runs it in a window or headless.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use super::{
    Failure, book,
    dos::DosWords,
    options::{LineKind, Options, Play, Side},
};
use crate::{
    app::{self, Config, Home, LineWords, Meeting, Opening},
    chess::{Color, Game},
    conference::{self, Charset, Peer},
    host::{
        self,
        disk::{RealDisk, local_time},
        engines::HostEngines,
        runner::{Runner, ScriptSource},
        window::Desktop,
    },
    link::Address,
    pc::serial::Framing,
    settings::{Settings, Stored},
};

pub fn run(options: &Options, kriegspiel: bool) -> Result<(), Failure> {
    let config = configure(options, kriegspiel)?;
    let script = match &options.script {
        Some(path) if path == Path::new("-") => Some(ScriptSource::StandardInput),
        Some(path) => Some(ScriptSource::open(path).map_err(Failure::Work)?),
        None => None,
    };
    let result = if options.headless {
        host::headless::run(config, script)
    } else {
        let desktop = Desktop::connect().map_err(Failure::work)?;
        #[cfg(windows)]
        if script.is_none() {
            host::console::close_if_alone();
        }
        let mut runner = Runner::new(config, script, desktop.waker());
        let shown = desktop.run(&mut runner, options.presenter).map_err(|error| error.to_string());
        shown.and(runner.exit().unwrap_or(Ok(())))
    };
    result.map_err(Failure::Work)?;
    host::say(app::CREDIT);
    Ok(())
}

fn configure(options: &Options, kriegspiel: bool) -> Result<Config, Failure> {
    let (dos, file) = sort_words(options, kriegspiel).map_err(Failure::Usage)?;
    let adapter = dos.adapter().map_err(Failure::Usage)?;
    let line = line_words(options, dos.line.clone()).map_err(Failure::Usage)?;
    if let Some(id) = &options.id {
        let charset = line.as_ref().map_or(Charset::Cp437, charset_of);
        conference::validate_id(id, charset)
            .map_err(|error| Failure::Usage(format!("--id: {error}")))?;
    }
    let home = Home { disk: Arc::new(RealDisk), folder: home_folder(options)? };
    if let Some(palette) = &options.palette {
        app::window::load_monitor(palette, &home)
            .map_err(|error| Failure::Usage(format!("--palette: {error}")))?;
    }
    let (book, book_warnings) = match &options.book {
        Some(path) => book::read(path).map_err(Failure::work)?,
        None => (None, Vec::new()),
    };
    let engines = HostEngines::new(&home.folder, book);
    // A missing engine is only a warning, since a game that was under way must still open.
    let (engine, engine_fault) = engines.start_opponent(options.engine.as_deref());
    let mut warnings: Vec<String> = book_warnings.iter().map(ToString::to_string).collect();
    warnings.extend(engine_fault.map(|fault| fault.to_string()));
    let mut seed = [0; 32];
    getrandom::fill(&mut seed)
        .map_err(|error| Failure::Work(format!("no random numbers: {error}")))?;
    let awaiting = options.awaited.as_deref().map(Peer::named).map(Meeting::Await);
    Ok(Config {
        opening: if kriegspiel {
            Opening::Kriegspiel(file)
        } else {
            opening(options, file, line.is_some(), &home)?
        },
        home,
        calendar: || local_time(SystemTime::now()),
        ports: host::line::ports,
        seed,
        login: ["LOGNAME", "USER", "USERNAME"]
            .into_iter()
            .find_map(|name| env::var(name).ok())
            .unwrap_or_default(),
        engine,
        engine_program: options.engine.clone(),
        engines: Arc::new(engines),
        warnings,
        id: options.id.clone(),
        adapter,
        palette: options.palette.clone(),
        level: options.level,
        line,
        line_kind: options.line.map(|kind| match kind {
            LineKind::Direct => conference::LineKind::Direct,
            LineKind::Conference => conference::LineKind::Conference,
        }),
        meeting: awaiting.or_else(|| options.start.as_deref().map(Peer::named).map(Meeting::Start)),
        color: Color::from_white(matches!(options.color, Side::White)),
        clock: options.clock,
        cga_only: dos.has('C'),
        debug: dos.has('X'),
        classic: options.classic,
        mute: options.mute,
        headless: options.headless,
        scripted: options.script.is_some(),
    })
}

/// Tells the DOS words from the one file that may stand among them.
fn sort_words(options: &Options, kriegspiel: bool) -> Result<(DosWords, Option<PathBuf>), String> {
    let mut dos = DosWords::default();
    let long_forms = [
        ('C', options.cga),
        ('G', options.force_hercules),
        ('H', options.hercules),
        ('E', options.ega),
        ('P', options.piggyback),
        ('X', options.debug),
    ];
    long_forms.into_iter().filter(|(_, given)| *given).for_each(|(letter, _)| dos.switch(letter));
    let mut files: Vec<&OsString> = Vec::new();
    for word in &options.words {
        let (text, exists) = (word.to_string_lossy(), Path::new(word).exists());
        let names_a_path = text.contains('.') || text.rfind(['/', '\\']).is_some_and(|at| at > 2);
        match dos.take(&text) {
            Ok(true) => {}
            _ if exists => files.push(word),
            Ok(false) if names_a_path || kriegspiel => files.push(word),
            Ok(false) => {
                return Err(format!(
                    "\"{text}\" is not a switch, a parameter or a file; see --help"
                ));
            }
            Err(error) => return Err(error),
        }
    }
    match files[..] {
        [] | [_] => Ok((dos, files.pop().map(PathBuf::from))),
        _ => Err("give one file, or the folder that holds them".into()),
    }
}

/// `None` if nothing asks for a line.
fn line_words(options: &Options, words: LineWords) -> Result<Option<LineWords>, String> {
    let address = match (&options.port, &options.connect, &options.listen) {
        (Some(port), ..) => Some(("--port", Address::port(port, words.piggyback))),
        (_, Some(url), _) => Some(("--connect", Address::connect(url))),
        (.., Some(port)) => Some(("--listen", Address::listen(port))),
        _ => None,
    };
    let Some((option, address)) = address else {
        return Ok(Some(words).filter(|words| *words != LineWords::default()));
    };
    let address = address.map_err(|error| format!("{option}: {error}"))?;
    if let Some(number) = words.com {
        return Err(format!("COM{number} and {option} both name a line: give one of them"));
    }
    if words.piggyback && !address.is_serial() {
        return Err(format!("/P takes over a serial port, so it cannot go with {option}"));
    }
    // `--port COM1` is mapped by the settings, as the bare word is.
    let com = options.port.as_deref().and_then(crate::link::com_number);
    Ok(Some(LineWords { address: com.is_none().then_some(address), com, ..words }))
}

fn charset_of(line: &LineWords) -> Charset {
    let serial = line.address.as_ref().is_none_or(Address::is_serial);
    let framing = line.framing_over(if serial { Framing::SERIAL } else { Framing::NETWORK });
    app::charset_of(framing, line.address.as_ref())
}

fn opening(
    options: &Options,
    file: Option<PathBuf>,
    has_line: bool,
    home: &Home,
) -> Result<Opening, Failure> {
    let Some(play) = options.play else {
        return match file {
            Some(path) if !path.exists() => {
                Err(Failure::Work(format!("there is no file {}", path.display())))
            }
            file => Ok(file.map_or(Opening::Board, Opening::File)),
        };
    };
    if has_line && play != Play::Computer {
        return Err(Failure::Usage(
            "--play hotseat and --play demo need no line: leave it out".into(),
        ));
    }
    let game = file
        .map_or(Ok(Game::default()), |path| app::core::named_save::read_game(&path, home))
        .map_err(Failure::work)?;
    if play != Play::Hotseat {
        crate::engine::playable(&game).map_err(Failure::work)?;
    }
    Ok(match play {
        Play::Computer => Opening::Computer(game),
        Play::Hotseat => Opening::Hotseat(game),
        Play::Demo => Opening::Demo(game),
    })
}

fn home_folder(options: &Options) -> Result<PathBuf, Failure> {
    let here = || Path::new(Settings::FILE).is_file().then(|| PathBuf::from("."));
    let usual = || Some(directories::BaseDirs::new()?.data_dir().join("cchess"));
    let folder = options.home.clone().or_else(here).or_else(usual);
    let folder = folder
        .ok_or_else(|| Failure::work("this user has no data folder: give one with --home"))?;
    if folder.exists() && !folder.is_dir() {
        return Err(Failure::Work(format!("--home: {} is not a folder", folder.display())));
    }
    Ok(std::path::absolute(&folder).unwrap_or(folder))
}
