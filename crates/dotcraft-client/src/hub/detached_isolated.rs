//! A Windows process on its own hidden console, which inherits no handle of this process.

use std::{
    fs::File,
    io,
    process::{Command, ExitStatus},
};

use parking_lot::Mutex;
use windows_spawn::{Child, CreationFlags, SpawnOptions, Stdio};

pub(super) struct Detached(Mutex<Child>);

impl Detached {
    /// Uses the program, arguments, environment and working directory of `command`.
    ///
    /// With the standard library the child inherits our standard output handle, so a pipe from it
    /// reaches end of file only when the child exits.
    pub(super) fn spawn(command: Command, stderr: File) -> io::Result<Self> {
        let mut isolated = windows_spawn::Command::new(command.get_program());
        isolated
            .args(command.get_args())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(stderr);
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => isolated.env(name, value),
                None => isolated.env_remove(name),
            };
        }
        if let Some(directory) = command.get_current_dir() {
            isolated.current_dir(dunce::simplified(directory));
        }
        let flags = CreationFlags::NEW_PROCESS_GROUP | CreationFlags::NO_WINDOW;
        let child = isolated.spawn_with(SpawnOptions::new().creation_flags(flags))?;
        Ok(Self(Mutex::new(child)))
    }

    pub(super) fn id(&self) -> u32 {
        self.0.lock().id()
    }

    pub(super) fn exit_status(&self) -> Option<ExitStatus> {
        self.0.lock().try_wait().ok().flatten()
    }
}
