//! The far ends: other people's servers, and bare sockets.

use std::{
    fs,
    io::{self, Read, Write},
    net::{SocketAddr, TcpListener, TcpStream},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use socket2::{Domain, Socket, Type};
use tempfile::TempDir;

use crate::support::{Guard, eventually};

pub const PATIENCE: Duration = Duration::from_secs(90);

/// A loopback port that is ours, and refuses calls. A server that reuses addresses can share it.
pub struct Reserved {
    pub port: u16,
    _socket: Socket,
}

impl Reserved {
    pub fn new() -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.set_reuse_address(true).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
        Self { port: socket.local_addr().unwrap().as_socket().unwrap().port(), _socket: socket }
    }

    pub fn url(&self, scheme: &str) -> String {
        format!("{scheme}://127.0.0.1:{}", self.port)
    }

    pub fn listen(&self) -> TcpListener {
        TcpListener::bind(("127.0.0.1", self.port)).unwrap()
    }

    /// Waits for a server to be there.
    pub fn call(&self) -> Peer {
        Peer::new(eventually("the server listens", || {
            TcpStream::connect(("127.0.0.1", self.port)).ok()
        }))
    }

    /// Does not call, since some servers take one caller only.
    pub fn await_server(&self) {
        let listening = format!("0100007F:{:04X} 00000000:0000 0A", self.port);
        eventually("the server listens", || {
            fs::read_to_string("/proc/net/tcp").ok()?.find(&listening)
        });
    }
}

/// A bare socket.
pub struct Peer(pub TcpStream);

impl Peer {
    fn new(socket: TcpStream) -> Self {
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(socket)
    }

    pub fn answer(listener: &TcpListener) -> Self {
        listener.set_nonblocking(true).unwrap();
        Self::new(eventually("a call comes", || listener.accept().ok()).0)
    }

    pub fn say(&mut self, text: &str) {
        self.0.write_all(text.as_bytes()).unwrap();
    }

    /// All that came, up to the end of `text`.
    #[track_caller]
    pub fn hear(&mut self, text: impl AsRef<[u8]>) -> String {
        let (mut heard, mut byte) = (Vec::new(), [0]);
        while !heard.ends_with(text.as_ref()) {
            let outcome = self.0.read_exact(&mut byte);
            assert!(outcome.is_ok(), "{outcome:?} after {:?}", String::from_utf8_lossy(&heard));
            heard.extend(byte);
        }
        String::from_utf8_lossy(&heard).into_owned()
    }
}

fn start(program: &str, arguments: &[&str], folder: &Path) -> Guard {
    // Debian keeps servers outside an ordinary user's path.
    let in_sbin = Path::new("/usr/sbin").join(program);
    let mut command = Command::new(if in_sbin.exists() { &in_sbin } else { Path::new(program) });
    command.args(arguments).current_dir(folder).stdin(Stdio::null());
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    Guard(child.unwrap_or_else(|error| panic!("cannot start {program}: {error}")))
}

/// Passes one call on, for as long as it lives.
pub fn relay(from: &Reserved, to: &Reserved) -> Guard {
    let near = format!("tcp4-listen:{},bind=127.0.0.1,reuseaddr", from.port);
    let far = format!("tcp4:127.0.0.1:{}", to.port);
    start("socat", &[&near, &far], Path::new("."))
}

/// Serves a serial port by telnet.
pub fn ser2net(device: &str, port: &Reserved, folder: &Path) -> Guard {
    let settings = format!(
        "connection: &chess\n  accepter: telnet,tcp,127.0.0.1,{}\n  \
         connector: serialdev,{device},9600n81,local\n",
        port.port
    );
    fs::write(folder.join("ser2net.yaml"), settings).unwrap();
    let server = start("ser2net", &["-n", "-u", "-P", "ser2net.pid", "-c", "ser2net.yaml"], folder);
    port.await_server();
    server
}

/// ngIRCd, with and without TLS. `#locked` has the key `sesame`, and `#club` takes only the invited.
pub struct IrcServer {
    pub plain: Reserved,
    pub tls: Reserved,
    folder: TempDir,
    process: Option<Guard>,
}

impl IrcServer {
    pub fn start(password: &str) -> Self {
        let (plain, tls, folder) = (Reserved::new(), Reserved::new(), TempDir::new().unwrap());
        // Started as root, it runs as nobody.
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
        certify(folder.path()).unwrap();
        let settings = format!(
            "[Global]\nName = irc.test\nInfo = Test\nListen = 127.0.0.1\nPorts = {}\n\
             MotdPhrase = Hello\nPassword = {password}\n\
             [Limits]\nMaxConnectionsIP = 0\nPingTimeout = 5\nPongTimeout = 60\n\
             [Options]\nDNS = no\nIdent = no\nPAM = no\nRequireAuthPing = yes\nIncludeDir =\n\
             [SSL]\nCertFile = {folder}/server.pem\nKeyFile = {folder}/server.key\nPorts = {}\n\
             [Channel]\nName = #locked\nModes = +k sesame\n[Channel]\nName = #club\nModes = +i\n",
            plain.port,
            tls.port,
            folder = folder.path().display(),
        );
        fs::write(folder.path().join("ngircd.conf"), settings).unwrap();
        let mut server = Self { plain, tls, folder, process: None };
        server.restart();
        server
    }

    pub fn restart(&mut self) {
        self.process = None;
        let arguments = ["--nodaemon", "--config", "ngircd.conf"];
        self.process = Some(start("ngircd", &arguments, self.folder.path()));
        self.plain.await_server();
        self.tls.await_server();
    }

    /// From now on it shows a certificate that `openssl req -x509` has made with no options.
    pub fn use_self_made_certificate(&mut self) {
        for ending in ["pem", "key"] {
            let file = |name: &str| self.folder.path().join(name).with_extension(ending);
            fs::write(file("server"), fs::read(file("authority")).unwrap()).unwrap();
        }
        self.restart();
    }

    pub fn url(&self, channel: &str) -> String {
        format!("{}/{channel}", self.plain.url("irc"))
    }

    /// For `SSL_CERT_FILE`. It vouches for the name `localhost` alone.
    pub fn authority(&self) -> String {
        self.folder.path().join("authority.pem").display().to_string()
    }

    /// Somebody in `#chess` with an ordinary client.
    pub fn visitor(&self, nick: &str) -> Peer {
        let mut peer = self.plain.call();
        peer.say(&format!("NICK {nick}\r\nUSER visitor 0 * :Visitor\r\n"));
        peer.hear("PING :");
        let token = peer.hear("\r\n");
        peer.say(&format!("PONG :{token}JOIN #chess\r\n"));
        peer.hear("End of NAMES list\r\n");
        peer
    }
}

fn certify(folder: &Path) -> io::Result<()> {
    let common = "req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
    for own in [
        "-subj /CN=Authority -keyout authority.key -out authority.pem",
        "-subj /CN=localhost -keyout server.key -out server.pem -CA authority.pem -CAkey authority.key \
         -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost",
    ] {
        let arguments = common.split(' ').chain(own.split_whitespace());
        let output = Command::new("openssl").args(arguments).current_dir(folder).output()?;
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    fs::set_permissions(folder.join("server.key"), fs::Permissions::from_mode(0o644))
}
