//! Runs the real executable against fake servers.

#[macro_use]
mod world;

mod check;
mod check_large;
mod commands;
mod hub;
mod jobs;
mod launch;
mod progress;
mod replay;
mod run;
mod run_secrets;
mod spawn;
#[cfg(unix)]
mod terminal;
mod usage;
mod watch;
#[cfg(windows)]
mod windows;

use libtest_mimic::Arguments;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("app-server") => return world::relay(),
        // Without the variable, `hub` selects tests.
        Some("hub") if std::env::var_os(launch::REPORT_TO).is_some() => {
            return launch::emulate_hub();
        }
        _ => {}
    }
    let trials = [
        check::trials(),
        check_large::trials(),
        commands::trials(),
        hub::trials(),
        jobs::trials(),
        launch::trials(),
        progress::trials(),
        replay::trials(),
        run::trials(),
        run_secrets::trials(),
        spawn::trials(),
        #[cfg(unix)]
        terminal::trials(),
        usage::trials(),
        watch::trials(),
        #[cfg(windows)]
        windows::trials(),
    ];
    libtest_mimic::run(
        &Arguments::from_args(),
        trials.into_iter().flatten().collect(),
    )
    .exit()
}
