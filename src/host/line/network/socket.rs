//! This socket never blocks, with or without TLS.

use std::{
    io::{self, ErrorKind, Read, Write},
    net::Shutdown,
    sync::Arc,
    time::Duration,
};

use mio::{Interest, net::TcpStream};
use rustls::{ClientConfig, ClientConnection, RootCertStore, pki_types::ServerName};
use socket2::{SockRef, TcpKeepalive};

use crate::host::line::{error::NetworkError, link_thread::LinkThread};

/// A computer that sleeps or loses its network says nothing. Probes find that out in under a
/// minute, and keep a router from forgetting the connection while the players think.
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(15)).with_interval(Duration::from_secs(3));

pub struct Socket {
    socket: TcpStream,
    tls: Option<ClientConnection>,
}

impl Socket {
    pub fn new(mut socket: TcpStream, worker: &LinkThread) -> io::Result<Self> {
        worker.watch(&mut socket, Interest::READABLE | Interest::WRITABLE)?;
        Ok(Self { socket, tls: None }.tuned())
    }

    /// The line works without these, if less well.
    fn tuned(self) -> Self {
        let _ = self.socket.set_nodelay(true);
        // Telnet's Synch sends one byte of its command as urgent data, which would go missing.
        let _ = SockRef::from(&self.socket).set_out_of_band_inline(true);
        let _ = SockRef::from(&self.socket).set_tcp_keepalive(&KEEPALIVE);
        self
    }

    /// Tunes the socket again, since Windows may refuse that while it is still connecting.
    pub fn secured_by(self, tls: Option<ClientConnection>) -> Self {
        Self { tls, ..self }.tuned()
    }

    pub fn is_connected(&self) -> io::Result<bool> {
        if let Some(error) = self.socket.take_error()? {
            return Err(error);
        }
        match self.socket.peer_addr() {
            // Calling an idle port of this computer often enough ends in a call to ourselves.
            Ok(peer) if peer == self.socket.local_addr()? => {
                Err(ErrorKind::ConnectionRefused.into())
            }
            peer => Ok(peer.is_ok()),
        }
    }

    /// Tells the far side that nothing more will come.
    pub fn finish(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Write);
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(tls) = &mut self.tls else { return self.socket.read(buffer) };
        loop {
            match tls.reader().read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                // Many servers close without TLS's farewell. A line cut short is never acted on.
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(0),
                result => return result,
            }
            tls.read_tls(&mut self.socket)?;
            tls.process_new_packets().map_err(io::Error::other)?;
        }
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        match &mut self.tls {
            Some(tls) => tls.writer().write(bytes),
            None => self.socket.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        while let Some(tls) = &mut self.tls
            && tls.wants_write()
        {
            tls.write_tls(&mut self.socket)?;
        }
        Ok(())
    }
}

/// Trusts the system's authorities, or those in `SSL_CERT_FILE` and `SSL_CERT_DIR` if either is set.
pub fn tls_client(host: &str) -> Result<ClientConnection, NetworkError> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if roots.is_empty() {
        return Err(NetworkError::NoAuthorities { host: host.to_owned() });
    }
    let unfit = |why| NetworkError::TlsUnusable { host: host.to_owned(), why };
    let name = ServerName::try_from(host.to_owned()).map_err(|error| unfit(error.to_string()))?;
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds anywhere")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let builder = builder.map_err(|error| unfit(error.to_string()))?;
    let config = builder.with_root_certificates(roots).with_no_client_auth();
    ClientConnection::new(Arc::new(config), name).map_err(|error| unfit(error.to_string()))
}
