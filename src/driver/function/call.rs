//! A file, and the expression that gets a move out of it.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::driver::settings::Settings;
use crate::game::Shape;
use crate::lang::agent::Language;

#[derive(Clone)]
pub(crate) struct Call {
    pub(crate) language: Language,
    pub(crate) path: PathBuf,
    pub(crate) expression: String,
    /// The working folder, if it is not the file's own.
    pub(crate) folder: Option<PathBuf>,
}

impl Call {
    /// Reads `FILE:EXPRESSION`. `None` if `spec` names no file of a language that we load.
    pub(crate) fn parse(spec: &str) -> Option<Result<Self, String>> {
        // The path may hold a colon, and so may the expression.
        let folded = spec.to_ascii_lowercase() + ":";
        let end_of = |(extension, language): (&str, Language)| {
            Some((folded.find(&format!(".{extension}:"))? + 1 + extension.len(), language))
        };
        let (end, language) =
            Language::EXTENSIONS.into_iter().filter_map(end_of).min_by_key(|&(end, _)| end)?;
        let path = PathBuf::from(&spec[..end]);
        let expression = spec.get(end + 1..).unwrap_or_default().trim().to_owned();
        Some(match path.metadata() {
            Ok(_) => Ok(Self { language, path, expression, folder: None }),
            Err(cause) => Err(format!("cannot read {}: {cause}", path.display())),
        })
    }

    pub(crate) fn name(&self) -> String {
        let file = self.path.file_name().unwrap_or_default().to_string_lossy();
        if self.is_bare_name() { format!("{file}:{}", self.expression) } else { file.into_owned() }
    }

    /// What a loader is started with. `seed` decides the dice that fall while it loads.
    pub(crate) fn config(&self, shape: Shape, settings: &Settings, seed: u32) -> Value {
        let path = std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone());
        json!({
            "path": path.to_string_lossy(),
            "folder": self.folder.as_deref().or(path.parent()).unwrap_or(&path).to_string_lossy(),
            "expression": self.expression,
            "setup": settings.setup.as_deref().unwrap_or_default(),
            "trials": false,
            "width": shape.width(),
            "height": shape.height(),
            "seed": seed,
        })
    }

    pub(super) fn is_bare_name(&self) -> bool {
        self.expression.chars().all(|c| c.is_alphanumeric() || c == '_')
    }
}
