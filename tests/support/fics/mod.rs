//! A model of a FICS server. `Model` runs on virtual time, and `FicsServer` serves it on loopback.

mod game;
mod lists;
mod model;
mod terminal;
mod users;
mod visit;

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex, Weak},
    thread,
};

pub use model::Model;
pub use users::PASSWORD;
pub use visit::Visit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// It tells of seeks and offers in lines for programs, and counts milliseconds.
    Freechess,
    /// It has only text, wraps it, and counts seconds.
    Lasker,
}

struct Shared {
    model: Model,
    sockets: Vec<(usize, TcpStream)>,
}

impl Shared {
    fn flush(&mut self) {
        self.sockets.retain_mut(|(connection, socket)| {
            let _ = socket.write_all(&self.model.take_output(*connection));
            let is_closed = self.model.is_closed(*connection);
            if is_closed {
                let _ = socket.shutdown(Shutdown::Both);
            }
            !is_closed
        });
    }
}

pub struct FicsServer {
    shared: Arc<Mutex<Shared>>,
    port: u16,
}

impl FicsServer {
    pub fn start(dialect: Dialect) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let shared =
            Arc::new(Mutex::new(Shared { model: Model::new(dialect), sockets: Vec::new() }));
        let weak = Arc::downgrade(&shared);
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let weak = weak.clone();
                thread::spawn(move || serve(socket, &weak));
            }
        });
        Self { shared, port }
    }

    pub fn url(&self) -> String {
        format!("fics://127.0.0.1:{}", self.port)
    }

    /// Acts on the model, and sends what follows from that.
    pub fn with<T>(&self, act: impl FnOnce(&mut Model) -> T) -> T {
        let mut shared = self.shared.lock().unwrap();
        let result = act(&mut shared.model);
        shared.flush();
        result
    }
}

fn serve(mut socket: TcpStream, shared: &Weak<Mutex<Shared>>) -> Option<()> {
    socket.set_nodelay(true).ok()?;
    let connection = {
        let shared = shared.upgrade()?;
        let mut shared = shared.lock().ok()?;
        let connection = shared.model.connect();
        shared.sockets.push((connection, socket.try_clone().ok()?));
        shared.flush();
        connection
    };
    let mut buffer = [0; 4096];
    loop {
        let count = socket.read(&mut buffer).unwrap_or(0);
        let shared = shared.upgrade()?;
        let mut shared = shared.lock().ok()?;
        if count == 0 {
            shared.model.disconnect(connection);
            shared.flush();
            return Some(());
        }
        shared.model.receive(connection, &buffer[..count]);
        shared.flush();
    }
}
