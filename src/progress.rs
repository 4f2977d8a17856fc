//! How long work tells its caller that it is moving.

/// A listener to work that comes in stages.
pub(crate) trait Progress: Sync {
    /// A stage of `total` units starts. That is 0 if there is no telling how long it is.
    fn begin(&self, stage: &str, total: usize);

    /// More units of the current stage are done.
    fn advance(&self, units: usize);

    /// Something has been found that should not wait for the end.
    fn announce(&self, news: &str);
}

/// Ignores all progress.
pub(crate) struct Unwatched;

impl Progress for Unwatched {
    fn begin(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
    fn announce(&self, _: &str) {}
}
