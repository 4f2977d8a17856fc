//! A game's own picture.

/// An image, as an address that holds its data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture(String);

impl Picture {
    /// `kind` is the subtype of `image/`. Both come from a bot's process, so neither is trusted.
    pub(crate) fn new(kind: &str, base64: &str) -> Option<Self> {
        let is_encoded = base64.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte));
        let is_an_image = ["jpeg", "png", "svg+xml"].contains(&kind) && is_encoded && !base64.is_empty();
        is_an_image.then(|| Self(format!("data:image/{kind};base64,{base64}")))
    }

    pub(crate) fn address(&self) -> &str {
        &self.0
    }
}
