//! Kinds of program that we cannot play, so that a refusal can name the real cause.

use std::path::{Path, PathBuf};

use super::code::{pattern, read_source};
use super::files::{ending, is_test};
use crate::refusal::Refusal;
use crate::text::shown;

const INSTEAD: &str =
    "To check its bot, give that a `main` that speaks the protocol of cmd:, or record its moves in a table.";

/// What a program is, the endings of the files that show it, and a pattern for their text.
const PLATFORMS: [(&str, &[&str], &str); 19] = [
    ("a Unity game", &["cs"], r"using UnityEngine"),
    ("a Godot game", &["gd", "cs"], r"(?m)^extends \w|using Godot"),
    ("an Android app", &["java", "kt"], r"import androidx?\."),
    ("an app for iOS or macOS", &["swift", "m", "h"], r"import <?(UIKit|SwiftUI|Cocoa|AppKit|SpriteKit)"),
    ("a Flutter app", &["dart"], r"package:flutter"),
    ("a Xamarin or MAUI app", &["cs"], r"using (Xamarin|Android|Microsoft\.Maui)"),
    ("a WinForms program", &["cs", "vb"], r"System\.Windows\.Forms"),
    ("a WPF or UWP program", &["cs", "vb"], r"System\.Windows\.Controls|using System\.Windows;|UI\.Xaml"),
    (
        "a web app that plays on its server",
        &["cs", "php"],
        r"Microsoft\.AspNetCore|\$_(POST|GET|SESSION|REQUEST)\b",
    ),
    (
        "a Rails or Sinatra app, which plays on its server",
        &["rb"],
        r"require .(rails|sinatra)|Rails\.application",
    ),
    ("a program for the Windows desktop", &["c", "cpp"], r"WinMain\s*\("),
    ("a JavaFX program", &["java", "kt"], r"import javafx\."),
    ("a Qt program", &["cpp", "h"], r"#include <Q(Application|MainWindow|Widget)"),
    (
        "a window drawn with SDL, SFML, OpenGL or raylib",
        &["c", "cpp", "h", "hpp"],
        r#"(?i)#include\s*[<"](SDL|SFML/|GL/|GLUT/|GLFW/|raylib)"#,
    ),
    ("a window drawn with graphics.h", &["c", "cpp"], r"#include\s*<graphics\.h>"),
    ("a LÖVE game", &["lua"], r"function love\."),
    ("a window in Python 2", &["py"], r"(?m)^(import|from) Tkinter\b"),
    ("a window in Kotlin", &["kt"], r"import javax\.swing"),
    (
        "a window in Go, Ruby or Rust",
        &["go", "rb", "rs"],
        r"/ebiten|fyne\.io|require .(gosu|ruby2d)|use (ggez|macroquad|bevy|piston|sdl2|eframe|iced)",
    ),
];

/// Each language that we do not build, its ending, and the command that runs a file, if there is one.
const OTHER_LANGUAGES: [(&str, &str, Option<&str>); 19] = [
    ("Clojure", "clj", Some("clojure -M")),
    ("Common Lisp", "lisp", Some("sbcl --script")),
    ("Dart", "dart", Some("dart run")),
    ("Elixir", "exs", Some("elixir")),
    ("Elixir", "ex", None),
    ("Erlang", "erl", None),
    ("F#", "fs", None),
    ("Fortran", "f90", None),
    ("Haskell", "hs", Some("runghc")),
    ("Julia", "jl", Some("julia")),
    ("OCaml", "ml", Some("ocaml")),
    ("Pascal", "pas", None),
    ("R", "r", Some("Rscript")),
    ("Racket", "rkt", Some("racket")),
    ("Scala", "scala", Some("scala")),
    ("Swift", "swift", Some("swift")),
    ("Tcl", "tcl", Some("tclsh")),
    ("assembly", "asm", None),
    ("shell script", "sh", Some("bash")),
];

/// Reading the terminal, in any of the languages of [`PLATFORMS`].
const READS_THE_TERMINAL: &str = r"Console\.Read|System\.`?in\b|\bread[lL]ine\(\)[^ ]|\breadln|\bcin\s*>>|\bscanf\s*\(|(?i:stdin)|\bgets\b|io\.read|raw_input|fmt\.Scan";

/// The arrow keys, as libraries name them and as DOS and terminals send them, or else W, A, S and D.
const ARROW_KEYS: &str = r#"ConsoleKey\.LeftArrow|\bKEY_LEFT\b|\bKey(Code)?::Left\b|KeyArrowLeft|\bkey\.(LEFT|left)\b|key\.name\W+left|\bcase 75\s*:|==\s*75\b|\[D['"]|(?is:['"]w['"].{0,400}['"]s['"].{0,400}['"]d['"])"#;

/// The refusal of a program whose `files` are for a platform that we do not run, and never read a terminal.
pub(super) fn platform(files: &[PathBuf]) -> Option<Refusal> {
    let texts =
        Vec::from_iter(files.iter().filter(|file| has_a_platform(file)).map(|it| (it, read_source(it))));
    let (what, file) = PLATFORMS.iter().find_map(|(what, endings, sign)| {
        let mut own = texts.iter().filter(|(file, _)| endings.contains(&&*ending(file))).peekable();
        let sign = own.peek().map(|_| pattern(sign))?;
        Some((what, own.find(|(_, text)| sign.is_match(text))?.0))
    })?;
    let reads = pattern(READS_THE_TERMINAL);
    let name = shown(file.file_name()?.as_ref());
    (!texts.iter().any(|(_, text)| reads.is_match(text))).then(|| {
        Refusal::NoProgram(format!("it is {what}, which we cannot play ({name} shows that)."))
            .advising(INSTEAD)
    })
}

fn has_a_platform(file: &Path) -> bool {
    let ending = ending(file);
    PLATFORMS.iter().any(|(_, endings, _)| endings.contains(&&*ending))
}

/// The refusal of `files` whose largest source is in a language that we do not build.
pub(super) fn language(folder: &Path, files: &[PathBuf]) -> Option<Refusal> {
    let known = files.iter().filter(|file| !is_test(folder, file)).filter_map(|file| {
        let language = OTHER_LANGUAGES.iter().find(|(_, known, _)| *known == ending(file))?;
        Some((file.metadata().ok()?.len(), file, language))
    });
    let (_, file, (language, _, runner)) = known.max_by_key(|&(bytes, ..)| bytes)?;
    let advice = match runner {
        Some(runner) => {
            let command = format!("game:{runner} {}", shell_words::quote(&shown(file)));
            format!("give the command that starts it, as in {}", shell_words::quote(&command))
        }
        None => {
            "build it and name the executable, or give the command that starts it after `game:`".to_owned()
        }
    };
    let refusal = Refusal::NoProgram(format!("it is written in {language}, which we do not build."));
    Some(refusal.advising(format!("If it is a console game, {advice}")))
}

/// Whether these sources of a console game seem to move a cursor over the board.
pub(crate) fn steers_a_cursor(sources: &[PathBuf]) -> bool {
    let keys = pattern(ARROW_KEYS);
    sources.iter().any(|file| keys.is_match(&read_source(file)))
}
