//! Projects whose packages lie in the user's home folder. Each program only prints what its package gives it.

use std::process::Command;

use crate::harness::Folder;

/// What is said of the project `game`, with `home` as the home folder.
fn refusal(folder: &Folder) -> String {
    let output = folder.command("game").env("HOME", folder.path("home")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[ignore = "needs Java"]
fn java_gets_the_libraries_that_maven_has_fetched_and_names_the_others() {
    let folder = Folder::with(
        "Words.java",
        r#"package words; public class Words { public static String hi = "Hi there"; }"#,
    );
    let needing = |name: &str| {
        format!(
            "<dependency><groupId>org.a</groupId><artifactId>{name}</artifactId><version>1.0</version></dependency>"
        )
    };
    folder.write("game/pom.xml", needing("outer"));
    folder.write(
        "game/src/main/java/Game.java",
        "class Game { public static void main(String[] a) { System.out.println(words.Words.hi); } }",
    );
    let shelf =
        |name: &str, ending: &str| format!("home/.m2/repository/org/a/{name}/1.0/{name}-1.0.{ending}");
    folder.write(&shelf("outer", "pom"), needing("inner"));
    folder.write(&shelf("inner", "pom"), "");
    assert!(refusal(&folder).contains("`org.a:outer` was not found; run `mvn compile`"));

    let (outer, inner) = (shelf("outer", "jar"), shelf("inner", "jar"));
    for words in [
        &["javac", "-d", ".", "Words.java"][..],
        &["jar", "cf", &inner, "words"],
        &["jar", "cf", &outer, "Words.java"],
    ] {
        assert!(
            Command::new(words[0]).args(&words[1..]).current_dir(folder.path("")).status().unwrap().success()
        );
    }
    assert!(refusal(&folder).contains("Hi there"));

    std::fs::remove_file(folder.path("game/pom.xml")).unwrap();
    folder.write("game/build.gradle", "dependencies {\n  implementation 'org.a:inner:2.0'\n}");
    assert!(refusal(&folder).contains("`org.a:inner` was not found; run `gradle build`"));
}

#[test]
#[ignore = "needs Java"]
fn a_jar_with_a_window_is_refused_for_being_a_jar() {
    let folder = Folder::with_bots("swing", &["Painted.java", "Engine.java"]);
    for words in [
        &["javac", "-d", "classes", "swing/Painted.java", "swing/Engine.java"][..],
        &["jar", "cfe", "game.jar", "Painted", "-C", "classes", "."],
    ] {
        assert!(
            Command::new(words[0]).args(&words[1..]).current_dir(folder.path("")).status().unwrap().success()
        );
    }
    folder.run("game.jar").refuses("made with Swing, which we cannot play here, since it is a jar");
}
