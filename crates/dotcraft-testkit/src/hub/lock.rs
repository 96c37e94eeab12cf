//! `hub.lock`, which tells clients where the Hub is.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    net::{SocketAddr, TcpStream},
    path::{Path, PathBuf},
};

use dotcraft_wire::Timestamp;
use process_alive::{Pid, State};
use serde_json::{Value, json};

/// The Hub's version, by which a fake's lock file is told from a real Hub's.
pub(super) const VERSION: &str = "dotcraft-fake";

pub(super) struct Lock {
    path: PathBuf,
    /// Fakes exclude each other by locking a second file, since on Windows a locked file cannot
    /// be read.
    guard: File,
}

impl Lock {
    pub(super) fn acquire(
        directory: &Path,
        url: &str,
        token: &str,
        started_at: Timestamp,
    ) -> io::Result<Self> {
        let path = directory.join("hub.lock");
        let taken = || {
            io::Error::new(
                io::ErrorKind::AlreadyExists,
                format!("another Hub holds {}", path.display()),
            )
        };
        fs::create_dir_all(directory)?;
        let guard = File::create(directory.join("dotcraft-fake.guard"))?;
        guard.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => taken(),
            TryLockError::Error(error) => error,
        })?;
        if fs::read(&path).is_ok_and(|content| is_live_real_hub(&content)) {
            return Err(taken());
        }

        let content = json!({
            "pid": std::process::id(),
            "apiBaseUrl": url,
            "token": token,
            "startedAt": started_at,
            "version": VERSION,
            "binaryPath": std::env::current_exe().ok().map(|path| path.display().to_string()),
        });
        let mut options = File::options();
        #[cfg(unix)] // On Windows, the home directory's permissions keep the token private.
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options
            .write(true)
            .create(true)
            .truncate(true)
            .open(&path)?
            .write_all(content.to_string().as_bytes())?;
        Ok(Self { path, guard })
    }
}

/// A real Hub replaces a lock file whose process id has merely been reused, and so does the fake.
fn is_live_real_hub(content: &[u8]) -> bool {
    let lock: Value = serde_json::from_slice(content).unwrap_or_default();
    let pid = lock["pid"]
        .as_u64()
        .and_then(|pid| i32::try_from(pid).ok())
        .filter(|pid| *pid > 0);
    let url = lock["apiBaseUrl"].as_str();
    let address = url.and_then(|url| url.strip_prefix("http://")?.parse::<SocketAddr>().ok());
    let is_closed = |it: SocketAddr| it.ip().is_loopback() && TcpStream::connect(it).is_err();
    lock["version"] != VERSION
        && pid.is_some_and(|pid| process_alive::state(Pid::from(pid.unsigned_abs())) != State::Dead)
        && !address.is_some_and(is_closed)
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing is not enough while a child process that is being spawned shares the file.
        let _ = self.guard.unlock();
    }
}
