//! Keeping other people's names off a student's page. They can come in with a path in a message.

use std::cmp::Reverse;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::submission::Submission;
use crate::report::AnalysisReport;
use crate::sandbox::resolved;

const SOMEONE_ELSE: &str = "(another submission)";

/// Texts to replace, the longest first.
pub(crate) struct Censor(Vec<(String, &'static str)>);

impl Censor {
    /// `class` has the path of every submission.
    pub(super) fn new(submission: &Submission, class: &[PathBuf]) -> Self {
        let own = resolved(&submission.path);
        let own_names = Vec::from_iter(
            submission.files.iter().filter(|_| own.is_dir()).filter_map(|file| file.file_name()),
        );
        let mut replacements = Vec::new();
        for other in class {
            let place = resolved(other);
            if own.starts_with(&place) || place.starts_with(&own) {
                continue;
            }
            // A neighbour may be named without its folder. A bare word is left, since it may be any word.
            let is_telling = |name: &&std::ffi::OsStr| {
                place.parent() == own.parent() && place.extension().is_some() && !own_names.contains(name)
            };
            let name = place.file_name().filter(is_telling).map(PathBuf::from);
            let paths = spellings(other).into_iter().filter(|path| path.components().count() > 1);
            replacements.extend(paths.chain(name).map(|path| (path.display().to_string(), SOMEONE_ELSE)));
        }
        let paths = spellings(&submission.path);
        let folders =
            paths.iter().filter_map(|path| path.parent()).filter(|folder| folder.parent().is_some());
        replacements.extend(folders.map(|folder| (format!("{}{MAIN_SEPARATOR}", folder.display()), "")));
        replacements.sort_by_key(|(text, _)| Reverse(text.len()));
        Self(replacements)
    }

    pub(crate) fn text(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (name, stand_in)| replace_whole(&text, name, stand_in))
    }

    /// All that can quote a bot, a compiler or a path.
    pub(crate) fn report(&self, report: &mut AnalysisReport) {
        for analysis in &mut report.analyses {
            let faults = analysis.forfeits.iter_mut().map(|forfeit| &mut forfeit.fault.detail);
            let errors = faults.chain(analysis.exhibits.error_texts());
            for text in errors.chain(analysis.summary.account.texts()) {
                *text = self.text(text);
            }
        }
    }
}

fn spellings(path: &Path) -> [PathBuf; 4] {
    let absolute = std::path::absolute(path).unwrap_or_default();
    [resolved(path), absolute, Path::new(".").join(path), path.components().collect()]
}

/// Replaces `name` where it is not part of a longer name or path.
fn replace_whole(text: &str, name: &str, stand_in: &str) -> String {
    let is_in_a_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut result, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(name) {
        let (before, end) = (&text[..start], start + name.len());
        let starts_earlier = before.ends_with(is_in_a_word) || stand_in.is_empty() && before.ends_with('.');
        let goes_on = name.ends_with(is_in_a_word) && text[end..].starts_with(is_in_a_word);
        if !starts_earlier && !goes_on {
            result.extend([&text[copied..start], stand_in]);
            copied = end;
        }
    }
    result + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::entry::Entry;
    use crate::grade::intake::Work;

    #[test]
    fn only_the_students_own_name_is_left() {
        let class =
            ["/home/lee/class/ann.py", "/home/lee/class/a.py", "/home/lee/class/bo"].map(PathBuf::from);
        let censor = Censor::new(&Submission::read(Work::at(&class[0]), Entry::Found), &class);
        assert_eq!(censor.text("File \"/home/lee/class/ann.py\", line 3"), "File \"ann.py\", line 3");
        assert_eq!(
            censor.text("a.py, data.py, /home/lee/class/bo/x"),
            format!("{SOMEONE_ELSE}, data.py, {SOMEONE_ELSE}/x")
        );
    }
}
