//! This module turns the options into a machine, and runs it in a window or headless.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
    time::SystemTime,
};

use super::{
    book,
    dos::DosWords,
    error::{Failure, UsageError, WorkError},
    home::home_folder,
    options::{ColorChoice, LineKindOption, Options, Play},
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
    link::{Address, FICS_HOST},
    pc::serial::Framing,
};

pub fn run(options: &Options, kriegspiel: bool) -> Result<ExitCode, Failure> {
    let config = configure(options, kriegspiel)?;
    let script = match &options.script {
        Some(path) if path == Path::new("-") => Some(ScriptSource::StandardInput),
        Some(path) => Some(ScriptSource::open(path).map_err(WorkError::Script)?),
        None => None,
    };
    let ending = if options.text {
        host::text::run(config)
    } else if options.headless {
        host::headless::run(config, script)
    } else {
        let desktop = Desktop::connect().map_err(WorkError::Window)?;
        #[cfg(windows)]
        if script.is_none() {
            host::console::close_if_alone();
        }
        let mut runner = Runner::new(config, script, desktop.waker());
        desktop.run(&mut runner, options.presenter).map_err(WorkError::Window)?;
        runner.exit().unwrap_or(Ok(()))
    };
    ending.map_err(WorkError::Run)?;
    host::say(app::CREDIT);
    Ok(ExitCode::SUCCESS)
}

fn configure(options: &Options, kriegspiel: bool) -> Result<Config, Failure> {
    let (dos, file) = sort_words(options, kriegspiel)?;
    let adapter = dos.adapter()?;
    let line = line_words(options, dos.line.clone())?;
    let address = line.as_ref().and_then(|line| line.address.as_ref());
    if address.is_some_and(Address::is_server) && options.play == Some(Play::Computer) {
        return Err(UsageError::ComputerOnServer.into());
    }
    if line.is_none() && (options.seek || options.watch.is_some()) {
        return Err(UsageError::NoLobby.into());
    }
    if options.guest && (line.is_none() || address.is_some_and(Address::is_server)) {
        return Err(UsageError::NoLineForGuest.into());
    }

    let kriegspiel_options =
        super::kriegspiel::read(options, kriegspiel, line.as_ref(), file.is_some())?;
    if let Some(id) = &options.id {
        let charset = line.as_ref().map_or(Charset::Cp437, charset_of);
        conference::validate_id(id, charset).map_err(UsageError::Id)?;
    }
    let home = Home { disk: Arc::new(RealDisk), folder: home_folder(options.home.as_deref())? };
    if let Some(palette) = &options.palette {
        app::window::load_monitor(palette, &home).map_err(UsageError::Palette)?;
    }
    let (book, book_warnings) = match &options.book {
        Some(path) => book::read(path).map_err(WorkError::Book)?,
        None => (None, Vec::new()),
    };
    let engines = HostEngines::new(&home.folder, book);
    // A missing engine is only a warning, since a game that was under way must still open.
    let (engine, engine_fault) = engines.start_opponent(options.engine.as_deref());
    let mut warnings: Vec<String> = book_warnings.iter().map(ToString::to_string).collect();
    warnings.extend(engine_fault.map(|fault| fault.to_string()));
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(WorkError::NoRandomNumbers)?;
    let color = options.color.map(|side| Color::from_white(matches!(side, ColorChoice::White)));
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
        guest_remote: None,
        fics_server: env::var("CCHESS_FICS_SERVER").unwrap_or_else(|_| FICS_HOST.into()),
        fics_password: env::var("CCHESS_FICS_PASSWORD").unwrap_or_default(),
        warnings,
        id: options.id.clone(),
        adapter,
        palette: options.palette.clone(),
        level: options.level,
        line,
        line_kind: options.line.map(|kind| match kind {
            LineKindOption::Direct => conference::LineKind::Direct,
            LineKindOption::Conference => conference::LineKind::Conference,
        }),
        meeting: meeting(options, color),
        color: color.unwrap_or(Color::White),
        clock: options.clock,
        kriegspiel: kriegspiel_options,
        cga_only: dos.has('C'),
        debug: dos.has('X'),
        classic: options.classic,
        guest: options.guest,
        text: options.text,
        mute: options.mute,
        headless: options.headless,
        scripted: options.script.is_some(),
    })
}

fn meeting(options: &Options, color: Option<Color>) -> Option<Meeting> {
    match (&options.awaited, &options.start, &options.watch) {
        (Some(id), ..) => Some(Meeting::Await(Peer::named(id))),
        (_, Some(id), _) => Some(Meeting::Start(Peer::named(id))),
        (.., Some(id)) => Some(Meeting::Watch(id.clone())),
        _ => options.seek.then_some(Meeting::Seek(color)),
    }
}

/// Tells the DOS words from the one file that may stand among them.
fn sort_words(
    options: &Options,
    kriegspiel: bool,
) -> Result<(DosWords, Option<PathBuf>), UsageError> {
    let mut dos = DosWords::default();
    let long_forms = [
        ('C', options.cga),
        ('G', options.force_hercules),
        ('H', options.hercules),
        ('E', options.ega),
        ('P', options.piggyback),
        ('X', options.debug),
    ];
    for (letter, is_given) in long_forms {
        if is_given {
            dos.switch(letter);
        }
    }
    let mut files: Vec<&OsString> = Vec::new();
    for word in &options.words {
        let (text, exists) = (word.to_string_lossy(), Path::new(word).exists());
        let names_a_path = text.contains('.') || text.rfind(['/', '\\']).is_some_and(|at| at > 2);
        match dos.take(&text) {
            Ok(true) => {}
            _ if exists => files.push(word),
            Ok(false) if names_a_path || kriegspiel => files.push(word),
            Ok(false) => return Err(UsageError::UnknownWord(text.into_owned())),
            Err(error) => return Err(error),
        }
    }
    match files[..] {
        [] | [_] => Ok((dos, files.pop().map(PathBuf::from))),
        _ => Err(UsageError::SeveralFiles),
    }
}

/// Returns `None` if nothing asks for a line.
fn line_words(options: &Options, words: LineWords) -> Result<Option<LineWords>, UsageError> {
    let address = match (&options.port, &options.connect, &options.listen) {
        (Some(port), ..) => Some(("--port", Address::port(port, words.piggyback))),
        (_, Some(url), _) => Some(("--connect", Address::connect(url))),
        (.., Some(port)) => Some(("--listen", Address::listen(port))),
        _ => None,
    };
    let Some((option, address)) = address else {
        return Ok(if words == LineWords::default() { None } else { Some(words) });
    };
    let address = address.map_err(|cause| UsageError::Address { option, cause })?;
    if let Some(com) = words.com {
        return Err(UsageError::TwoLines { com, option });
    }
    if words.piggyback && !address.is_serial() {
        return Err(UsageError::PiggybackWithoutPort { option });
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
            Some(path) if !path.exists() => Err(WorkError::NoFile(path).into()),
            file => Ok(file.map_or(Opening::Board, Opening::File)),
        };
    };
    if has_line && play != Play::Computer {
        return Err(UsageError::NeedlessLine.into());
    }
    let game = match file {
        Some(path) => app::core::named_save::read_game(&path, home).map_err(WorkError::File)?,
        None => Game::default(),
    };
    if play != Play::Hotseat {
        crate::engine::playable(&game).map_err(WorkError::Engine)?;
    }
    Ok(match play {
        Play::Computer => Opening::Computer(game),
        Play::Hotseat => Opening::Hotseat(game),
        Play::Demo => Opening::Demo(game),
    })
}
