#![doc = include_str!("../README.md")]

mod args;
mod check;
mod connect;
mod hub;
mod inspect;
mod mcp;
mod output;
mod prompts;
mod run;
mod signals;
mod summary;
mod watch;

use std::process::ExitCode;

use anyhow::Result;

use self::{
    args::{Cli, Command},
    output::{ClosedPipe, Output},
    signals::{Interrupt, Interrupted},
};

fn main() -> ExitCode {
    let cli = Cli::from_args();
    match signals::run_with_signals(async |interrupt| execute_command(cli, interrupt).await) {
        Ok(code) => code,
        Err(error) if error.is::<ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) if error.is::<Interrupted>() => Interrupted::exit_code(),
        Err(error) => match error.downcast::<clap::Error>() {
            Ok(usage) => usage.exit(),
            Err(error) => {
                output::write_stderr(&format!("dotcraftctl: {error:#}\n"));
                ExitCode::FAILURE
            }
        },
    }
}

async fn execute_command(cli: Cli, interrupt: Interrupt) -> Result<()> {
    let Cli {
        server,
        json,
        yes,
        command,
    } = cli;
    let out = &mut Output::new(json);
    let outcome = match command {
        Command::Run(args) => run::run(args, &server, yes, &interrupt, out).await,
        Command::Check { file } => check::check_file(&file, out),
        Command::Threads { archived } => {
            server
                .with_client(async |client| inspect::list_threads(client, archived, out).await)
                .await
        }
        Command::History { thread } => {
            server
                .with_client(async |client| inspect::list_history(client, thread, out).await)
                .await
        }
        Command::Watch { thread } => {
            server
                .with_client(async |client| watch::watch(client, thread, out).await)
                .await
        }
        Command::Models { provider } => {
            server
                .with_client(async |client| inspect::list_models(client, provider, out).await)
                .await
        }
        Command::SetModel(args) => {
            server
                .with_client(async |client| inspect::set_model(client, args, out).await)
                .await
        }
        Command::Mcp(args) => {
            server
                .with_client(async |client| mcp::run(client, args, yes, &interrupt, out).await)
                .await
        }
        Command::Hub(command) => hub::run(command, &server, out).await,
        Command::Call { method, params } => {
            server
                .with_client(async |client| {
                    inspect::call_method(client, &method, &params, out).await
                })
                .await
        }
    };
    outcome.and(out.flush())
}
