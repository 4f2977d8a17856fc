//! Finding the user's browser, and starting it cut off from all but our server.

use std::collections::HashSet;
use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;

use crate::driver::check::Check;
use crate::refusal::Refusal;
use crate::sandbox::{Blueprint, Folder, Grants, Launch, Network, Original, Process};
use crate::text::shown;

const NAMES: [&str; 8] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];

/// On macOS, below `/Applications` or the user's own.
const APPS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];

const FLAGS: &[&str] = &[
    "--headless",
    "--incognito",
    "--disable-gpu",
    "--disable-3d-apis",
    "--disable-dev-shm-usage",
    "--mute-audio",
    "--window-size=800,600",
    "--lang=en-US",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-extensions",
    "--disable-breakpad",
    "--password-store=basic",
    "--use-mock-keychain",
    // It calls nobody of its own accord.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-pings",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    // Each tab has a process, which runs at full speed though it is out of sight.
    "--site-per-process",
    "--disable-renderer-backgrounding",
    "--disable-background-timer-throttling",
    "--disable-ipc-flooding-protection",
    "--disable-features=Translate,OptimizationHints,MediaRouter,BackForwardCache,AutofillServerCommunication,\
     NetworkTimeServiceQuerying,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
];

/// The browser keeps a socket in its temporary folder, and the path of a socket must be short.
const LONGEST_TEMP_PATH: usize = 55;

pub(super) const ANOTHER: &str =
    "Name another Chrome, Chromium or Edge with --browser. A snap or a Flatpak needs --no-sandbox.";

const ADVICE: &str = "install Chrome, Chromium or Edge, or name yours with --browser or TTT_BROWSER";

/// Dropping it ends the browser, and then removes its profile.
pub(super) struct Browser {
    pub(super) process: Process,
    program: PathBuf,
}

impl Browser {
    /// Opens `address`, which is on our server at `port`.
    pub(super) fn start(program: PathBuf, address: &str, port: u16, check: Check) -> Result<Self, Refusal> {
        let is_online = check.settings.online;
        let installation = program.canonicalize().ok().and_then(|real| Some(real.parent()?.to_owned()));
        let grants = Grants::default().tool(&program).read(installation).inherit(&["LD_LIBRARY_PATH"]);
        let grants = grants.network(if is_online { Network::Any } else { Network::Port(port) });
        let workspace =
            Blueprint::confined(check.sandbox, Arc::new(Original::default()), grants).workspace()?;

        // Its own sandbox can be set up neither by root nor within ours.
        let needs_ours = is_root() || !check.sandbox.policy().is_lifted;
        let launch = (Launch::of(&program).args(FLAGS).args(needs_ours.then_some("--no-sandbox")))
            .folder_flag("--user-data-dir=", Folder::Temporary)
            .args(fences(port, is_online))
            .args([address])
            .env("XDG_CONFIG_HOME", workspace.temporary())
            .env("XDG_CACHE_HOME", workspace.temporary());
        let has_room = workspace.temporary().as_os_str().len() <= LONGEST_TEMP_PATH;
        let launch = if has_room { launch } else { launch.env("TMPDIR", ".") };
        Ok(Self { process: Process::start(Arc::new(workspace), &launch)?, program })
    }

    pub(super) fn ensure_it_runs(&mut self) -> Result<(), Refusal> {
        self.process.exit_status()?.map_or(Ok(()), |status| Err(self.failure(&format!("ended ({status})"))))
    }

    pub(super) fn failure(&self, what: &str) -> Refusal {
        let words = String::from_iter(self.process.errors().lines().map(|line| format!("\n    {line}")));
        Refusal::Agent(format!("the browser {} {what}.{words}", shown(&self.program)))
    }
}

/// Offline, every other address goes to our server as a proxy, which refuses it, and no name is looked up.
fn fences(port: u16, is_online: bool) -> Vec<String> {
    let ours = "MAP *.localhost 127.0.0.1";
    if is_online {
        return vec![format!("--host-resolver-rules={ours}")];
    }
    vec![
        format!("--host-resolver-rules={ours}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
        format!("--proxy-server=http://127.0.0.1:{port}"),
        format!("--proxy-bypass-list=<-loopback>;*.localhost:{port}"),
    ]
}

/// The browser that is `named`, or else each that is installed: at least one.
pub(super) fn find(named: Option<&OsStr>) -> Result<Vec<PathBuf>, Refusal> {
    let usual = || NAMES.into_iter().map(PathBuf::from).chain(usual_places()).collect();
    let places: Vec<PathBuf> = named.map_or_else(usual, |named| vec![named.into()]);
    let found = places.iter().filter_map(|place| which::which_all(place).ok()).flatten();
    let mut seen = HashSet::new();
    let distinct = found.filter(|path| path.canonicalize().is_ok_and(|real| seen.insert(real)));
    let programs = Vec::from_iter(distinct.filter_map(|path| std::path::absolute(path).ok()));
    if programs.is_empty() {
        let advice = format!("a page is played in a browser, so {ADVICE}");
        return Err(Refusal::MissingTool { tool: shown(&places[0]), advice });
    }
    Ok(programs)
}

fn usual_places() -> Vec<PathBuf> {
    if cfg!(target_os = "macos") {
        let roots = [PathBuf::from("/")].into_iter().chain(env::home_dir());
        roots
            .flat_map(|root| {
                APPS.map(|app| root.join(format!("Applications/{app}.app/Contents/MacOS/{app}")))
            })
            .collect()
    } else {
        ["/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge"].map(PathBuf::from).into()
    }
}

/// Chromium has no sandbox for root, and will not start without being told so.
fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}
