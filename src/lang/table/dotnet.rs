//! C# and Visual Basic. Whatever framework a project names, it is built for the one that is installed.

use std::path::{Path, PathBuf};

use crate::lang::build::Build;
use crate::lang::code::{pattern, read_source, tokens};
use crate::lang::files::{ending, folder_of, stem, under, write};
use crate::lang::spelling::file_written;
use crate::lang::tool::{Command, Tool, unbuilt};
use crate::lang::toolchain::{Context, Program, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::{Launch, words};

const DOTNET: Command = Command { names: &["dotnet"], get: "apt install dotnet-sdk-8.0" };

const SETTINGS: [(&str, &str); 4] = [
    ("DOTNET_EnableDiagnostics", "0"),
    ("DOTNET_EnableWriteXorExecute", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY", "0"),
];

/// One process, which starts no server, asks no feed and prints only errors.
const FLAGS: &str = "-restore -nologo -noAutoResponse -nodeReuse:false -maxCpuCount:1 -terminalLogger:off \
    -consoleLoggerParameters:ErrorsOnly -p:UseSharedCompilation=false -p:NuGetAudit=false -p:UseAppHost=false \
    -p:TreatWarningsAsErrors=false -p:RunAnalyzers=false -p:EnableSourceControlManagerQueries=false";

/// Whether there is a `Main`, or else C# statements outside any type.
pub(super) fn has_main(text: &str) -> bool {
    const DECLARING: &str = "namespace class struct interface enum record delegate public internal abstract sealed partial file readonly [";
    if pattern(r"\bstatic\s+(async\s+)?[\w<>.]+\s+Main\s*\(|(?im)^[\w \t]*\b(Sub|Function)\s+Main\b")
        .is_match(text)
    {
        return true;
    }
    let code = pattern(r"(?m)^\s*(#.*|(global\s+)?using\s+[\w\s.=<>,:]+;)").replace_all(text, "");
    let tokens = tokens(&code);
    let first = tokens.iter().find(|token| !matches!(**token, "static" | "unsafe"));
    tokens.contains(&";")
        && tokens.contains(&"Console")
        && !text.contains("End Sub")
        && first.is_some_and(|first| DECLARING.split(' ').all(|word| word != *first))
}

pub(super) fn build(program: &Program, context: &Context) -> Result<Runnable, Refusal> {
    let sdk = Sdk::newest(context)?;
    let packages = std::env::var_os("NUGET_PACKAGES").map(PathBuf::from);
    let packages =
        packages.or_else(|| Some(std::env::home_dir()?.join(".nuget/packages"))).filter(|it| it.is_dir());
    // In a folder `lib`, it uses the libraries beside it.
    let grants =
        sdk.dotnet.grants().read([&*sdk.home]).read(sdk.home.parent().filter(|it| it.ends_with("lib")));
    let build = Build::new(program, context, grants.clone().read(&packages))?;
    let (scratch, output) = (build.workspace.temporary(), build.workspace.output());

    let own = program.libraries.first().filter(|manifest| ending(manifest).ends_with("proj"));
    let project = match own {
        Some(project) if read_source(project).contains("Sdk=") => build.workspace.copy_of(project),
        old => write_project(program, old, &build)?,
    };
    let framework = format!("<TargetFrameworks/><TargetFramework>net{}.0</TargetFramework>", sdk.major);
    write(
        &scratch.join("ttt.targets"),
        &format!("<Project><PropertyGroup>{framework}</PropertyGroup></Project>"),
    )?;
    write(&scratch.join("nuget.config"), "<configuration/>")?;
    // Without this mark, NuGet takes a lock in the system's temporary folder.
    write(&scratch.join("NuGet/Migrations/1"), "")?;
    let places = [
        ("BeforeTargetFrameworkInferenceTargets", scratch.join("ttt.targets")),
        ("RestoreConfigFile", scratch.join("nuget.config")),
        ("RestoreSources", packages.unwrap_or(output.clone())),
        ("OutDir", output.clone()),
    ];
    let msbuild = (sdk.launch().args(words(&[&sdk.folder.join("MSBuild.dll"), &project])))
        .args(FLAGS.split_whitespace())
        .args(places.map(|(name, path)| format!("-p:{name}={}", path.display())))
        .env("DOTNET_HOST_PATH", &sdk.dotnet.path)
        .env("MSBuildEnableWorkloadResolver", "false")
        .env("XDG_DATA_HOME", &scratch);
    build.run(&msbuild)?;

    let settings = under(&output).into_iter().find(|file| stem(file).ends_with(".runtimeconfig"));
    let game = settings.ok_or_else(|| unbuilt("its project makes a library, and no program"))?;
    let launch = sdk.launch().args([game.with_extension("").with_extension("dll")]);
    Ok(Runnable { copies_per_core: 8, ..build.finish(launch, grants) })
}

struct Sdk {
    dotnet: Tool,
    home: PathBuf,
    folder: PathBuf,
    major: String,
}

impl Sdk {
    fn newest(context: &Context) -> Result<Self, Refusal> {
        let (_, printed) = DOTNET.ask(&["--list-sdks"], context)?;
        let listed = pattern(r"(?m)^((\d+)\.\S+) \[(.*)[/\\]sdk\]").captures_iter(&printed).last();
        let listed = listed.ok_or_else(|| DOTNET.missing())?;
        let home = PathBuf::from(&listed[3]);
        let (dotnet, folder) = (Tool::at(home.join("dotnet")), home.join("sdk").join(&listed[1]));
        Ok(Self { dotnet, home, folder, major: listed[2].to_owned() })
    }

    fn launch(&self) -> Launch {
        self.dotnet.launch().envs(SETTINGS)
    }
}

/// Writes a project for loose files, or in place of an `old` one, which only Windows could build.
fn write_project(program: &Program, old: Option<&PathBuf>, build: &Build) -> Result<PathBuf, Refusal> {
    let loose = || program.sources().cloned().collect();
    let sources = old.map_or_else(loose, |old| sources_of(old));
    let item = |file: &PathBuf| {
        let path = build.workspace.copy_of(file).to_string_lossy().into_owned();
        let escaped = |sign: char| {
            if "%$@;*?'\"<>&".contains(sign) { format!("%{:02X}", u32::from(sign)) } else { sign.to_string() }
        };
        format!("<Compile Include=\"{}\"/>", String::from_iter(path.chars().map(escaped)))
    };
    let items = String::from_iter(sources.iter().map(item));
    let old_text = old.map(|old| read_source(old)).unwrap_or_default();
    let kept = pattern(r"<(RootNamespace|OptionStrict|OptionExplicit|OptionCompare)>[\w.]*</\w+>");
    let kept = String::from_iter(kept.find_iter(&old_text).map(|property| property.as_str()));
    // Where a file names what it uses, more names could only clash with its own.
    let usings = old.is_none() && !read_source(&program.main).contains("using System;");

    let project = build.workspace.temporary().join(format!("project/game.{}proj", ending(&program.main)));
    let text = format!(
        "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup><TargetFramework>any</TargetFramework>\
         <OutputType>Exe</OutputType><ImplicitUsings>{usings}</ImplicitUsings>\
         <AllowUnsafeBlocks>true</AllowUnsafeBlocks>{kept}</PropertyGroup><ItemGroup>{items}</ItemGroup></Project>"
    );
    write(&project, &text).map(|()| project)
}

/// The files that an old project lists, with those of the projects that it refers to.
fn sources_of(project: &Path) -> Vec<PathBuf> {
    let item = pattern(r#"<(Compile|ProjectReference)\s+Include="([^"]+)""#);
    let (mut projects, mut sources, mut read) = (vec![project.to_owned()], Vec::new(), 0);
    while let Some(project) = projects.get(read).cloned() {
        for found in item.captures_iter(&read_source(&project)) {
            let file = file_written(folder_of(&project), &found[2]).and_then(|file| file.canonicalize().ok());
            // These hold what the wizard wrote: the assembly's name, and its settings for Windows.
            let is_a_wizards =
                |file: &Path| ["Properties", "My Project"].iter().any(|it| folder_of(file).ends_with(it));
            let list = if &found[1] == "Compile" { &mut sources } else { &mut projects };
            list.extend(file.filter(|file| !is_a_wizards(file) && !list.contains(file)));
        }
        read += 1;
    }
    sources
}
