use std::{
    fmt,
    fs::File,
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use parking_lot::Mutex;

use super::{log::Log, recorded::Recorded};
use crate::Transport;

/// Writes what passes through transports to one recording.
///
/// Clones share the recording, so one recorder can follow a client through its reconnections. A
/// received message is written before the application sees it, so a sudden exit loses nothing that
/// was seen. Writes block, and are batched.
///
/// ```
/// # use dotcraft_transport::memory;
/// # use dotcraft_transport::record::Recorder;
/// let directory = tempfile::tempdir()?;
/// let recorder = Recorder::create(directory.path().join("session.jsonl"))?
///     .redact(["customerId"])
///     .redact_in("acme/signIn", ["code"]);
/// let transport = recorder.wrap(memory::pair().0);
/// // Use the transport.
/// recorder.flush()?;
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Log>>);

impl Recorder {
    /// Records to a file, replacing what it holds. On Unix, only its owner can read it.
    ///
    /// # Errors
    ///
    /// If the file cannot be created or written.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let recorder = Self::new(create_private(path.as_ref())?);
        recorder.flush().map(|()| recorder)
    }

    /// Records to any writer.
    ///
    /// ```
    /// # use dotcraft_transport::record::Recorder;
    /// let recorder = Recorder::new(std::io::stderr());
    /// ```
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Log::new(Box::new(output)))))
    }

    /// Also removes the values of the members with these names, at any depth, and in JSON
    /// that a string contains.
    ///
    /// Case, `_` and `-` do not matter. Members whose names end in `token`, `secret`, `password`,
    /// `apiKey` and the like are always removed.
    #[must_use]
    pub fn redact(self, member_names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for name in member_names {
            self.0.lock().secrets.names.add(name.as_ref());
        }
        self
    }

    /// Like [`redact`](Self::redact), but only in the params and result of one method, for names
    /// that are harmless elsewhere.
    #[must_use]
    pub fn redact_in(
        self,
        method: &str,
        member_names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        for name in member_names {
            self.0.lock().methods.add(method, name.as_ref());
        }
        self
    }

    /// Records `transport` as the next connection.
    pub fn wrap<T: Transport>(&self, transport: T) -> Recorded<T> {
        Recorded::new(transport, self.0.clone())
    }

    /// Writes what is buffered, and says whether the recording is complete.
    ///
    /// # Errors
    ///
    /// The error of the first write that failed. That write ended the recording, and the
    /// connections went on without it.
    pub fn flush(&self) -> io::Result<()> {
        let mut log = self.0.lock();
        log.flush();
        match &log.failure {
            Some(error) => Err(io::Error::new(error.kind(), error.clone())),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}

#[cfg(unix)]
fn create_private(path: &Path) -> io::Result<File> {
    use std::{
        fs::Permissions,
        os::unix::fs::{OpenOptionsExt, PermissionsExt},
    };

    let mut options = File::options();
    let options = options.write(true).create(true).truncate(true).mode(0o600);
    let file = options.open(path)?;
    // A file that existed has kept its mode. A terminal or a pipe is not ours to change.
    if file.metadata()?.is_file() {
        file.set_permissions(Permissions::from_mode(0o600))?;
    }
    Ok(file)
}

/// The file inherits the access rules of its directory.
#[cfg(not(unix))]
fn create_private(path: &Path) -> io::Result<File> {
    File::create(path)
}
