//! report.html.

use std::process::Command;

use crate::sandbox::{Run, Sandbox, project};

fn with_pages() -> Sandbox {
    let sandbox = Sandbox::new();
    let smart = sandbox.run("robots smart").stdout;
    sandbox.write("odd.toml", format!("name = '</script><b>'\n{smart}"));
    sandbox.run("--out smart").exits(1);
    sandbox.run("--out odd --robot odd.toml").exits(1);
    sandbox.run("--out silly --robot silly").exits(1);
    sandbox.run("--out wide --size 12x1 --k 3").exits(1);
    sandbox.run("compare smart-v2 odd.toml --out compare").exits(1);
    sandbox
}

#[test]
fn a_page_is_small_self_contained_and_keeps_names_as_text() {
    let sandbox = with_pages();
    sandbox.run("--out 4x4 --size 4x4 --first user --baseline none").exits(1);
    for folder in ["smart", "odd", "silly", "compare", "4x4"] {
        let page = sandbox.read(&format!("{folder}/report.html"));
        assert!(page.len() < 500_000, "{folder} has {} bytes", page.len());
        assert!(!page.contains("http:") && !page.contains("https:") && !page.contains(" src="), "{folder}");
        assert_eq!(page.matches("</script>").count(), 1, "{folder}");
    }
}

#[test]
#[ignore = "needs Node.js, Chromium and `npm ci --prefix .ci`"]
fn the_pages_work_in_a_browser() {
    let sandbox = with_pages();
    let mut node = Command::new("node");
    node.arg("--test-reporter=tap")
        .arg(project("tests/browser.cjs"))
        .env("NODE_PATH", project(".ci/node_modules"))
        .current_dir(sandbox.path("."));
    Run::from(node.output().unwrap()).exits(0).says("# fail 0");
}
