use std::fs;
use std::path::{Path, PathBuf};

use super::Project;
use crate::text::shown;

const JAVA_MAIN: &str = "public static void main(String[] a) {}";

/// The files of the project at `path` among `files`, the main one first.
fn found(files: &[(&str, &str)], path: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    for (name, text) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
    let projects =
        Project::find(&root.join(path)).ok_or("unknown")?.map_err(|refusal| refusal.to_string())?;
    let [project] = &projects[..] else {
        let names = Vec::from_iter(projects.iter().map(|project| shown(project.main_file())));
        return Err(format!("{} programs: {}", names.len(), names.join(" ")));
    };
    let others = match project {
        Project::Program(program) if program.toolchain.agent().is_none() => &program.others[..],
        _ => &[],
    };
    let paths = [project.main_file()].into_iter().chain(others.iter().map(PathBuf::as_path));
    let name = |path: &Path| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
    Ok(paths.map(name).collect::<Vec<_>>().join(" "))
}

#[test]
fn java_brings_the_classes_that_it_uses() {
    let game = format!("package a.ui; import a.ai.*; class Game {{ Bot bot; /* Spare */ {JAVA_MAIN} }}");
    let files = [
        ("src/a/ui/Game.java", &*game),
        ("src/a/ai/Bot.java", &format!("package a.ai; public class Bot {{ Cell cell; {JAVA_MAIN} }}")),
        ("src/a/ai/Parts.java", "package a.ai; enum Cell {}"),
        ("src/a/ui/Spare.java", "package a.ui; class Spare {}"),
        ("test/GameTest.java", &format!("package a.ui; class GameTest {{ Game game; {JAVA_MAIN} }}")),
    ];
    for path in ["", "src/a/ui/Game.java"] {
        assert_eq!(found(&files, path).unwrap(), "src/a/ui/Game.java src/a/ai/Bot.java src/a/ai/Parts.java");
    }
}

#[test]
fn c_leaves_out_other_programs_and_included_files() {
    let files = [
        ("one.c", "#include \"part.c\"\nmain() {}"),
        ("two.CPP", "int main(void) {}"),
        ("part.c", ""),
        ("bot.c", "// int main() {}"),
    ];
    assert_eq!(found(&files, "one.c").unwrap(), "one.c bot.c");
    assert!(found(&files, "bot.c").unwrap_err().contains("has no `main`"));
    let error = found(&files, "").unwrap_err();
    assert!(error.contains("2 programs") && error.contains("one.c") && error.contains("two.CPP"), "{error}");
}

#[test]
fn a_folder_gives_its_entry_point() {
    let vite = ("package.json", r#"{"devDependencies": {"vite": "5"}}"#);
    let template = ("index.html", r#"<script src="/src/main.jsx">"#);
    let folders: [(&[(&str, &str)], &str); 7] = [
        (
            &[
                ("play.py", "from ai import (x)"),
                ("ai.py", "x"),
                ("test_ai.py", "import play"),
                ("setup.py", "x"),
                ("checks.py", "import unittest\nimport play"),
            ],
            "play.py",
        ),
        (&[("game/__main__.py", "x"), ("game/other.py", "x")], "game/__main__.py"),
        (
            &[("a.js", "require('./b')"), ("b.js", "x"), ("node_modules/c/c.js", "x"), (".old/d.js", "x")],
            "a.js",
        ),
        (&[("a.js", "x"), ("b.js", "x"), ("package.json", r#"{"main": "b"}"#)], "b.js"),
        (&[("index.html", ""), ("about.html", ""), ("app.js", "x")], "index.html"),
        (&[vite, template, ("dist/index.html", "")], "dist/index.html"),
        (&[("bot.py", "x"), ("out/report.html", ""), ("out/games.csv", "")], "bot.py"),
    ];
    for (files, entry) in folders {
        assert_eq!(found(files, "").as_deref(), Ok(entry));
    }
    assert_eq!(found(&[vite, template], "").as_deref(), Ok("index.html"));
}

#[test]
fn says_what_is_not_there() {
    assert_eq!(found(&[("rules.toml", "")], "rules.toml").unwrap_err(), "unknown");
    assert_eq!(found(&[], "analyse").unwrap_err(), "unknown");
    assert!(found(&[], "Game.JAVA").unwrap_err().starts_with("cannot read"));
    assert!(found(&[("notes.txt", "")], "").unwrap_err().contains("holds no program"));
}
