//! The input of a turn.

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
use dotcraft_wire::{InputContext, InputKind, InputPart};

use crate::{Error, Result};

/// The largest image that the server takes, decoded.
const MAX_IMAGE: usize = 64 << 20;

/// One part of a turn's input.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(thread: Thread) -> Result<()> {
/// let parts = [
///     Input::text("Compare these."),
///     Input::file("src/app.rs"),
///     Input::local_image("/tmp/screenshot.png"),
///     Input::skill("review"),
/// ];
/// thread.run(parts).await?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Input(InputPart);

impl Input {
    /// Text, taken literally: `/command`, `$skill` and `@file` in it mean nothing.
    pub fn text(text: impl Into<String>) -> Self {
        Self(InputPart::new(InputKind::Text).with_text(text))
    }

    /// A mention of a file. Its content is not sent, and no access to it is granted.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self::at_path(InputKind::FileRef, path.as_ref())
    }

    /// An image, with a media type such as `image/png`.
    ///
    /// Over WebSocket a whole message must fit in 16 MiB (4 MiB before 0.13.0), so send
    /// larger images with
    /// [`local_image`](Self::local_image).
    pub fn image(media_type: &str, bytes: impl AsRef<[u8]>) -> Self {
        let mut url = format!("data:{};base64,", media_type.trim().to_ascii_lowercase());
        BASE64_STANDARD.encode_string(bytes, &mut url);
        Self(InputPart::new(InputKind::Image).with_url(url))
    }

    /// An image as a `data:image/…;base64,…` URL. Any other URL is refused before sending.
    pub fn image_data_url(url: impl Into<String>) -> Self {
        let mut url = url.into();
        // Base64 from a file or a command comes broken into lines.
        url.retain(|it| !it.is_ascii_whitespace());
        Self(InputPart::new(InputKind::Image).with_url(url))
    }

    /// An image file on the server's machine.
    pub fn local_image(path: impl AsRef<Path>) -> Self {
        Self::at_path(InputKind::LocalImage, path.as_ref())
    }

    /// A skill for the agent to use.
    pub fn skill(name: impl Into<String>) -> Self {
        Self(InputPart::new(InputKind::SkillRef).with_name(name.into().trim()))
    }

    /// A custom command with its arguments. Needs a DotCraft before 0.10.3.
    pub fn command(name: impl Into<String>, arguments: impl Into<String>) -> Self {
        let mut part = InputPart::new(InputKind::CommandRef).with_name(name.into().trim());
        part.args_text = Some(arguments.into()).filter(|arguments| !arguments.is_empty());
        Self(part)
    }

    /// Attached material, such as pasted text. Needs DotCraft 0.6.7.
    pub fn context(context: InputContext) -> Self {
        Self(InputPart::new(InputKind::ContextRef).with_context(context))
    }

    /// A path that JSON cannot hold is left out, which has the part refused.
    fn at_path(kind: InputKind, path: &Path) -> Self {
        let mut part = InputPart::new(kind);
        part.path = path_text(path);
        Self(part)
    }
}

/// A path as it is sent, or `None` if JSON cannot hold it.
///
/// On Windows `canonicalize` gives `\\?\C:\work`, which a server that compares paths as text would
/// not know for `C:\work`.
pub(crate) fn path_text(path: &Path) -> Option<String> {
    dunce::simplified(path).to_str().map(str::to_owned)
}

impl From<InputPart> for Input {
    fn from(part: InputPart) -> Self {
        Self(part)
    }
}

impl From<Input> for InputPart {
    fn from(input: Input) -> Self {
        input.0
    }
}

/// The input of a turn: a string, one [`Input`], or an array or vector of them.
///
/// This trait is sealed. Convert a type of your own to [`Input`].
///
/// ```compile_fail,E0277
/// struct Ticket;
/// impl dotcraft_client::input::IntoInput for Ticket {
///     fn into_input(self) -> Vec<dotcraft_client::wire::InputPart> { Vec::new() }
/// }
/// ```
pub trait IntoInput: sealed::Sealed {
    /// The parts, in order.
    fn into_input(self) -> Vec<InputPart>;
}

mod sealed {
    pub trait Sealed {}
}

impl sealed::Sealed for InputPart {}
impl sealed::Sealed for Input {}
impl sealed::Sealed for String {}
impl<T: AsRef<str> + ?Sized> sealed::Sealed for &T {}
impl<T: IntoInput> sealed::Sealed for Vec<T> {}
impl<T: IntoInput, const N: usize> sealed::Sealed for [T; N] {}

impl IntoInput for InputPart {
    fn into_input(self) -> Vec<InputPart> {
        vec![self]
    }
}

impl IntoInput for Input {
    fn into_input(self) -> Vec<InputPart> {
        self.0.into_input()
    }
}

impl IntoInput for String {
    fn into_input(self) -> Vec<InputPart> {
        Input::text(self).into_input()
    }
}

impl<T: AsRef<str> + ?Sized> IntoInput for &T {
    fn into_input(self) -> Vec<InputPart> {
        self.as_ref().to_owned().into_input()
    }
}

impl<T: IntoInput> IntoInput for Vec<T> {
    fn into_input(self) -> Vec<InputPart> {
        self.into_iter().flat_map(T::into_input).collect()
    }
}

impl<T: IntoInput, const N: usize> IntoInput for [T; N] {
    fn into_input(self) -> Vec<InputPart> {
        Vec::from(self).into_input()
    }
}

/// An id that identifies an input when the server echoes it.
pub(crate) fn new_message_id() -> String {
    format!("{:032x}", fastrand::u128(..))
}

/// Refuses the parts that the server would reject, or drop without a word.
pub(crate) fn checked(parts: Vec<InputPart>) -> Result<Vec<InputPart>> {
    for (number, part) in (1..).zip(&parts) {
        if let Some(fault) = fault(part) {
            return Err(Error::invalid(format!(
                "input part {number} (`{}`) {fault}",
                part.kind
            )));
        }
    }
    Ok(parts)
}

fn fault(part: &InputPart) -> Option<&'static str> {
    let is_blank = |field: &Option<String>| field.as_ref().is_none_or(|it| it.trim().is_empty());
    match part.kind {
        InputKind::Text => is_blank(&part.text).then_some("is blank"),
        InputKind::FileRef | InputKind::LocalImage => {
            is_blank(&part.path).then_some("has no path in valid Unicode")
        }
        InputKind::SkillRef | InputKind::CommandRef => {
            is_blank(&part.name).then_some("has no name")
        }
        InputKind::ContextRef => part.context.is_none().then_some("has no context"),
        InputKind::Image => image_fault(part.url.as_deref().unwrap_or_default()),
        _ => None,
    }
}

fn image_fault(url: &str) -> Option<&'static str> {
    let (header, data) = url.split_once(',').unwrap_or((url, ""));
    let header = header.to_ascii_lowercase();
    if !header.starts_with("data:") {
        Some(
            "is not a data URL, and the server fetches no images; download it and use `Input::image`",
        )
    } else if !header.starts_with("data:image/") || !header.ends_with(";base64") {
        Some("needs base64 data and a media type such as `image/png`")
    } else if data.is_empty() {
        Some("is empty")
    } else {
        (data.trim_end_matches('=').len() * 3 / 4 > MAX_IMAGE).then_some("is larger than 64 MiB")
    }
}
