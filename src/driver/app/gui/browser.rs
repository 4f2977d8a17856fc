//! Finding the user's browser, and starting it cut off from all but our server.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::driver::settings::Settings;
use crate::explore::DriverError;
use crate::sandbox::{Process, Silence, scratch_folder};
use crate::text::printable;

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

/// On Windows, below one of the folders for programs.
const PROGRAMS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];

const FLAGS: &[&str] = &[
    "--headless",
    "--incognito",
    "--disable-gpu",
    "--disable-3d-apis",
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
    "--js-flags=--max-old-space-size=1024",
    "--disable-features=Translate,OptimizationHints,MediaRouter,BackForwardCache,AutofillServerCommunication,\
     NetworkTimeServiceQuerying,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
];

/// The browser keeps a socket in its temporary folder, and the path of a socket must be short.
const LONGEST_TEMP_PATH: usize = 55;

/// Dropping it ends the browser, and then removes its profile.
pub(super) struct Browser {
    process: Process,
    program: PathBuf,
    _profile: TempDir,
}

impl Browser {
    /// Opens `address`, which is on our server at `port`.
    pub(super) fn start(address: &str, port: u16, settings: &Settings) -> Result<Self, DriverError> {
        let program = find(settings)?;
        let failure = |cause| DriverError(format!("cannot start {}: {cause}", shown(&program)));
        let profile = scratch_folder().map_err(failure)?;
        let mut command = Command::new(&program);
        command.args(FLAGS).args(is_root().then_some("--no-sandbox"));
        command.arg(OsString::from_iter(["--user-data-dir=".as_ref(), profile.path().as_os_str()]));
        command.args(fences(port, settings.online)).arg(address);
        let has_room = profile.path().as_os_str().len() <= LONGEST_TEMP_PATH;
        for name in ["XDG_CONFIG_HOME", "XDG_CACHE_HOME"].into_iter().chain(has_room.then_some("TMPDIR")) {
            command.env(name, profile.path());
        }
        Ok(Self { process: Process::spawn(command).map_err(failure)?, program, _profile: profile })
    }

    pub(super) fn ensure_it_runs(&mut self) -> Result<(), DriverError> {
        match self.process.next_line(Instant::now() + Duration::from_millis(1)) {
            Err(Silence::Exited(status)) => Err(self.failure(&format!("ended ({status})"))),
            _ => Ok(()),
        }
    }

    pub(super) fn failure(&self, what: &str) -> DriverError {
        let words = String::from_iter(self.process.errors().lines().map(|line| format!("\n    {line}")));
        DriverError(format!(
            "the browser {} {what}. Name another Chrome, Chromium or Edge with --browser.{words}",
            shown(&self.program)
        ))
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

fn find(settings: &Settings) -> Result<PathBuf, DriverError> {
    if let Some(named) = &settings.browser {
        return which::which(named).map_err(|_| {
            DriverError(format!(
                "cannot find the browser {}; --browser or TTT_BROWSER must name Chrome, Chromium or Edge",
                shown(named.as_ref())
            ))
        });
    }
    let on_the_path = NAMES.into_iter().map(PathBuf::from);
    on_the_path.chain(usual_places()).find_map(|place| which::which(place).ok()).ok_or_else(|| {
        DriverError(
            "a page is played in a browser, and we found none. Install Chrome, Chromium or Edge, or name yours \
             with --browser or TTT_BROWSER"
                .to_owned(),
        )
    })
}

fn usual_places() -> Vec<PathBuf> {
    if cfg!(windows) {
        let roots = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os);
        roots.flat_map(|root| PROGRAMS.map(|program| Path::new(&root).join(program))).collect()
    } else if cfg!(target_os = "macos") {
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
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
