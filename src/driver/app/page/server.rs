//! What the browser is served: the page's files, our scripts, and a line for orders to each of its frames.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use mime_guess::mime;

use super::folder::Folder;
use super::http::{Handler, Listener, Request, Response, Socket};
use super::{markup, rewrite, scripts};
use crate::sync::lock;

/// No file of a page's is under this, since it would be hidden.
const OURS: &str = "/.ttt/";

/// Under [`OURS`]: the packages that stand in for a CDN.
const LIBRARIES: &str = "libraries";

const HTML: &str = "text/html; charset=utf-8";

pub(super) struct Server {
    routes: Arc<Routes>,
    listener: Listener,
}

/// Our end of the line to the script at one origin. Each order brings one answer, and one comes unasked at first.
pub(super) struct Line {
    pub(super) origin: String,
    pub(super) orders: Sender<Vec<u8>>,
    pub(super) answers: Receiver<Vec<u8>>,
}

struct FarEnd {
    orders: Mutex<Option<Receiver<Vec<u8>>>>,
    answers: Sender<Vec<u8>>,
}

struct Routes {
    folder: Folder,
    /// The scripts as they are served, by their addresses.
    rewritten: Mutex<HashMap<String, Vec<u8>>>,
    /// What a page may load.
    policy: String,
    /// By the name of the host. Nobody is served who does not know one, and they cannot be guessed.
    lines: Mutex<HashMap<String, Arc<FarEnd>>>,
    /// Where the first to come to the door is sent.
    door: Mutex<Option<String>>,
}

impl Server {
    pub(super) fn start(folder: Folder, is_online: bool) -> io::Result<Self> {
        let routes = Arc::new(Routes {
            folder,
            rewritten: Mutex::default(),
            policy: policy(is_online),
            lines: Mutex::default(),
            door: Mutex::default(),
        });
        Ok(Self { listener: Listener::start(Arc::clone(&routes))?, routes })
    }

    pub(super) fn folder(&self) -> &Folder {
        &self.routes.folder
    }

    pub(super) fn port(&self) -> u16 {
        self.listener.port
    }

    /// An address that leads to `address`, but only once, and so is fit for a command line that other users can read.
    pub(super) fn door_to(&self, address: String) -> String {
        *lock(&self.routes.door) = Some(address);
        format!("http://door.localhost:{}{OURS}door", self.port())
    }

    /// A line to a new site, which shares neither storage nor a process with any other.
    pub(super) fn line(&self) -> Line {
        let host = format!("t{:016x}.localhost", RandomState::new().hash_one(()));
        let ((orders, far_orders), (far_answers, answers)) = (mpsc::channel(), mpsc::channel());
        let origin = format!("http://{host}:{}", self.port());
        let far_end = FarEnd { orders: Mutex::new(Some(far_orders)), answers: far_answers };
        lock(&self.routes.lines).insert(host, Arc::new(far_end));
        Line { origin, orders, answers }
    }
}

impl Line {
    /// The address of the page that runs our module `name` at the far end.
    pub(super) fn address(&self, name: &str) -> String {
        format!("{}{OURS}{name}", self.origin)
    }
}

fn policy(is_online: bool) -> String {
    let own = "'self' 'unsafe-inline' 'unsafe-eval' data: blob:";
    let files = if is_online { format!("{own} http: https:") } else { own.to_owned() };
    let kinds =
        String::from_iter(["script", "style", "font", "img"].map(|kind| format!("{kind}-src {files}; ")));
    format!("default-src {own}; {kinds}worker-src 'self' data: blob:; form-action 'self'; object-src 'none'")
}

impl Handler for Routes {
    fn answer(&self, request: Request) -> Response {
        if request.path.strip_prefix(OURS) == Some("door")
            && let Some(address) = lock(&self.door).take()
        {
            return page(200, format!("<script>location.replace({address:?})</script>"));
        }
        if self.far_end(&request).is_none() {
            return Response::empty(403);
        }
        match request.path.strip_prefix(OURS) {
            Some(name) if name.starts_with(LIBRARIES) => {
                let file = self.folder.site.libraries.file(&name[LIBRARIES.len()..]);
                file.and_then(|file| self.serve(&file, &request)).unwrap_or(Response::empty(404))
            }
            Some(name @ ("pool" | "tab")) => page(200, scripts::page_for(name)),
            Some(name) => scripts::module(name).map_or(Response::empty(404), |code| Response {
                status: 200,
                media_type: "text/javascript; charset=utf-8".into(),
                body: code.as_bytes().into(),
            }),
            None => self.file(&request).unwrap_or_else(|| page(404, markup::prepared(b"", |_| None))),
        }
    }

    fn converse(&self, request: &Request, socket: &mut Socket) -> Option<()> {
        let far_end = self.far_end(request).filter(|_| request.path.strip_prefix(OURS) == Some("line"))?;
        // It is for the first to come, who is there before any page.
        let orders = lock(&far_end.orders).take()?;
        loop {
            far_end.answers.send(socket.receive()?).ok()?;
            socket.send(orders.recv().ok()?)?;
        }
    }

    fn headers(&self, request: &Request, port: u16) -> String {
        // The pool holds the tabs, which are of other sites, and must keep them on our port.
        let is_pool = request.path.strip_prefix(OURS) == Some("pool");
        let policy = if is_pool { &format!("frame-src http://*.localhost:{port}") } else { &self.policy };
        let keeping = if request.method == "GET" { "max-age=86400, immutable" } else { "no-store" };
        format!(
            "Content-Security-Policy: {policy}\r\nCache-Control: {keeping}\r\nVary: Accept\r\n\
             Referrer-Policy: no-referrer\r\nX-DNS-Prefetch-Control: off\r\n"
        )
    }
}

impl Routes {
    /// As the browser's proxy we are sent whole addresses, and refuse them all.
    fn far_end(&self, request: &Request) -> Option<Arc<FarEnd>> {
        let host = request.host.split(':').next()?;
        lock(&self.lines).get(host).cloned().filter(|_| request.path.starts_with('/'))
    }

    fn file(&self, request: &Request) -> Option<Response> {
        let file = self.folder.file(&request.path)?;
        let kind = mime_guess::from_path(&file).first_or_octet_stream();
        if kind == mime::TEXT_HTML || kind.subtype() == mime::JAVASCRIPT {
            self.folder.note_script(&file);
        }
        self.serve(&file, request)
    }

    fn serve(&self, file: &Path, request: &Request) -> Option<Response> {
        let (bytes, kind) = (fs::read(file).ok()?, mime_guess::from_path(file).first_or_octet_stream());
        if kind == mime::TEXT_HTML && request.wants_a_page {
            let library = |path: &str| {
                self.folder.site.libraries.file(path).map(|_| format!("{OURS}{LIBRARIES}{path}"))
            };
            return Some(page(200, markup::prepared(&bytes, library)));
        }
        let code = str::from_utf8(&bytes).ok().filter(|_| kind.subtype() == mime::JAVASCRIPT);
        let rewritten = |code| {
            let rewrite = || rewrite::script(code, &request.path).into_bytes();
            lock(&self.rewritten).entry(request.path.clone()).or_insert_with(rewrite).clone()
        };
        let bytes = code.map(rewritten).unwrap_or(bytes);
        Some(Response { status: 200, media_type: kind.to_string().into(), body: bytes.into() })
    }
}

fn page(status: u16, text: String) -> Response {
    Response { status, media_type: HTML.into(), body: text.into_bytes().into() }
}
