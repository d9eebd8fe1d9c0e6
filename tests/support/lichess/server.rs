//! The model on a loopback port, speaking HTTP/1.1.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex, MutexGuard, mpsc},
    thread,
    time::Duration,
};

use url::form_urlencoded;

use super::{
    model::{Model, Request, Response},
    routes::answer,
};

const KEEP_ALIVE: Duration = Duration::from_secs(1);

pub struct LichessServer {
    /// The value for `CCHESS_LICHESS_URL`.
    pub url: String,
    model: Arc<Mutex<Model>>,
}

impl LichessServer {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let model = Arc::new(Mutex::new(Model::default()));
        let (served, kept_alive) = (Arc::clone(&model), Arc::downgrade(&model));
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let model = Arc::clone(&served);
                thread::spawn(move || serve(&client, &model));
            }
        });
        thread::spawn(move || {
            while let Some(model) = kept_alive.upgrade() {
                model.lock().unwrap().keep_alive();
                thread::sleep(KEEP_ALIVE);
            }
        });
        Self { url, model }
    }

    pub fn model(&self) -> MutexGuard<'_, Model> {
        self.model.lock().unwrap()
    }
}

/// Follows redirects on loopback as a browser would, and returns the text of the last page.
pub fn browse(url: &str) -> String {
    assert!(url.starts_with("http://127.0.0.1:"), "{url} is not on this computer");
    let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
    let mut page = config.max_redirects(0).build().new_agent().get(url).call().unwrap();
    match page.headers().get("location") {
        Some(next) => browse(next.to_str().unwrap()),
        None => page.body_mut().read_to_string().unwrap(),
    }
}

fn serve(mut client: &TcpStream, model: &Mutex<Model>) -> io::Result<()> {
    client.set_nodelay(true)?;
    let mut reader = BufReader::new(client);
    while let Some(request) = read_request(&mut reader)? {
        let response = answer(&mut model.lock().unwrap(), &request);
        let (head, body) = match response {
            Response::Whole(204, _) => ("204 No Content".to_owned(), String::new()),
            Response::Whole(status, body) => (format!("{status} Model"), body.to_string()),
            Response::Redirect(to) => (format!("302 Found\r\nLocation: {to}"), String::new()),
            Response::Stream(lines) => return stream(client, &lines),
            Response::Broken => break,
        };
        let whole = format!("HTTP/1.1 {head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        client.write_all(whole.as_bytes())?;
    }
    Ok(())
}

fn stream(mut client: &TcpStream, lines: &mpsc::Receiver<String>) -> io::Result<()> {
    client.write_all(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")?;
    for line in lines {
        client.write_all(format!("{:x}\r\n{line}\n\r\n", line.len() + 1).as_bytes())?;
    }
    client.write_all(b"0\r\n\r\n")
}

fn read_request(reader: &mut impl BufRead) -> io::Result<Option<Request>> {
    let mut lines = reader.lines();
    let Some(first) = lines.next().transpose()? else { return Ok(None) };
    let mut headers = BTreeMap::new();
    for line in lines {
        let line = line?;
        let Some((name, value)) = line.split_once(": ") else { break };
        headers.insert(name.to_ascii_lowercase(), value.to_owned());
    }
    let length = headers.get("content-length").map_or(0, |length| length.parse().unwrap());
    let mut form = Vec::new();
    reader.take(length).read_to_end(&mut form)?;
    if length > 0 {
        assert_eq!(headers["content-type"], "application/x-www-form-urlencoded");
    }
    let words: Vec<&str> = first.split(' ').collect();
    let (path, query) = words[1].split_once('?').unwrap_or((words[1], ""));
    let fields = form_urlencoded::parse(query.as_bytes()).chain(form_urlencoded::parse(&form));
    Ok(Some(Request {
        method: words[0].to_owned(),
        path: path.to_owned(),
        fields: fields.map(|(name, value)| (name.into_owned(), value.into_owned())).collect(),
        token: headers.get("authorization").map(|value| value.replacen("Bearer ", "", 1)),
    }))
}
