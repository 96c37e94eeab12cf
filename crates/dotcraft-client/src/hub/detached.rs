//! A process in its own session (on Windows, on its own hidden console), so that neither Ctrl-C
//! nor closing the terminal terminates it.

use std::{
    fs::File,
    io,
    process::{Command, ExitStatus, Stdio},
    sync::{Arc, OnceLock},
};

pub(super) struct Detached {
    id: Option<u32>,
    exit: Arc<OnceLock<ExitStatus>>,
}

impl Detached {
    pub(super) fn spawn(command: Command, stderr: File) -> io::Result<Self> {
        let mut command = tokio::process::Command::from(command);
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(stderr);
        #[cfg(unix)]
        let mut child = {
            use process_wrap::tokio::{CommandWrap, ProcessSession};
            let session = CommandWrap::from(command).wrap(ProcessSession).spawn()?;
            session.into_inner()
        };
        #[cfg(windows)]
        let mut child = {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x0000_0200;
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            let flags = CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW;
            command.creation_flags(flags).spawn()?
        };

        let (id, exit) = (child.id(), Arc::new(OnceLock::new()));
        let report = exit.clone();
        // Reaps the process when it exits, so that it does not remain a zombie.
        tokio::spawn(async move { child.wait().await.map(|status| report.set(status)) });
        Ok(Self { id, exit })
    }

    pub(super) fn id(&self) -> Option<u32> {
        self.id
    }

    pub(super) fn exit_status(&self) -> Option<ExitStatus> {
        self.exit.get().copied()
    }
}
