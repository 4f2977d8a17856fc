//! As much of HTTP as one browser on loopback needs: a thread for each connection, and no delay.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::{Role, WebSocket, WebSocketConfig};

const MAX_HEAD_BYTES: u64 = 64 << 10;
const MAX_BODY_BYTES: u64 = 8 << 20;

pub(super) struct Request {
    pub(super) method: String,
    /// Without its query, and still percent-encoded.
    pub(super) path: String,
    pub(super) host: String,
    /// Whether the answer is to be shown as a page.
    pub(super) wants_a_page: bool,
    /// Of one that asks for a [`Socket`].
    socket_key: String,
}

/// A WebSocket. A message costs the browser a small part of what a request does.
pub(super) struct Socket<'a>(WebSocket<&'a TcpStream>);

impl<'a> Socket<'a> {
    fn accept(mut stream: &'a TcpStream, key: &str) -> Option<Self> {
        let head = "HTTP/1.1 101 \r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept";
        stream.write_all(format!("{head}: {}\r\n\r\n", derive_accept_key(key.as_bytes())).as_bytes()).ok()?;
        let config =
            WebSocketConfig::default().read_buffer_size(4096).max_message_size(Some(MAX_BODY_BYTES as usize));
        Some(Self(WebSocket::from_raw_socket(stream, Role::Server, Some(config))))
    }

    pub(super) fn receive(&mut self) -> Option<Vec<u8>> {
        self.0.read().ok().filter(|message| message.is_text()).map(|message| message.into_data().into())
    }

    pub(super) fn send(&mut self, text: Vec<u8>) -> Option<()> {
        self.0.send(String::from_utf8(text).ok()?.into()).ok()
    }
}

pub(super) struct Response {
    pub(super) status: u16,
    pub(super) media_type: Cow<'static, str>,
    pub(super) body: Cow<'static, [u8]>,
}

impl Response {
    pub(super) fn empty(status: u16) -> Self {
        Self { status, media_type: "text/plain".into(), body: Cow::default() }
    }
}

pub(super) trait Handler: Send + Sync + 'static {
    fn answer(&self, request: Request) -> Response;

    /// Uses the `socket` that `request` has opened, until either side is done with it.
    fn converse(&self, request: &Request, socket: &mut Socket) -> Option<()>;

    /// Lines for the head of the response, each with its line end.
    fn headers(&self, request: &Request, port: u16) -> String;
}

/// Dropping it closes its port.
pub(super) struct Listener {
    is_closed: Arc<AtomicBool>,
    pub(super) port: u16,
}

impl Listener {
    pub(super) fn start(handler: Arc<impl Handler>) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (port, is_closed) = (socket.local_addr()?.port(), Arc::<AtomicBool>::default());
        let listener = Self { is_closed: Arc::clone(&is_closed), port };
        thread::spawn(move || {
            for stream in socket.incoming().take_while(|_| !is_closed.load(Ordering::SeqCst)).flatten() {
                let handler = Arc::clone(&handler);
                let _ = thread::Builder::new().spawn(move || converse(&stream, port, &*handler));
            }
        });
        Ok(listener)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::SeqCst);
        // The thread that accepts has to wake to see that.
        let _ = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port));
    }
}

fn converse(mut stream: &TcpStream, port: u16, handler: &impl Handler) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let mut reader = BufReader::new(stream);
    loop {
        let request = read_request(&mut reader)?;
        if !request.socket_key.is_empty() {
            return handler.converse(&request, &mut Socket::accept(stream, &request.socket_key)?);
        }
        let (has_body, headers) = (request.method != "HEAD", handler.headers(&request, port));
        let Response { status, media_type, body } = handler.answer(request);
        let length = body.len();
        let head = format!(
            "HTTP/1.1 {status} \r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\n{headers}\r\n"
        );
        stream.write_all(&[head.as_bytes(), if has_body { &body } else { &[] }].concat()).ok()?;
    }
}

fn read_request(reader: &mut impl BufRead) -> Option<Request> {
    let (mut head, mut limited) = (Vec::new(), reader.take(MAX_HEAD_BYTES));
    while !head.ends_with(b"\r\n\r\n") {
        limited.read_until(b'\n', &mut head).ok().filter(|&length| length > 0)?;
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut parsed = httparse::Request::new(&mut headers);
    parsed.parse(&head).ok()?;
    let header = |name: &str| {
        let found = parsed.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).into_owned()).unwrap_or_default()
    };
    let length =
        Some(header("content-length").parse().unwrap_or(0)).filter(|&length| length <= MAX_BODY_BYTES)?;
    io::copy(&mut reader.take(length), &mut io::sink()).ok()?;
    Some(Request {
        method: parsed.method?.to_owned(),
        path: parsed.path?.split('?').next()?.to_owned(),
        host: header("host"),
        wants_a_page: header("accept").starts_with("text/html"),
        socket_key: header("sec-websocket-key"),
    })
}
