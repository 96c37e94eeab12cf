//! Streams one reply: from the server at `DOTCRAFT_URL` (with `DOTCRAFT_TOKEN`), or else from the
//! embedded fake.

use std::{
    env,
    error::Error,
    io::{self, Write},
};

use dotcraft_client::{Client, RunEvent};
use dotcraft_testkit::FakeServer;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let setting = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
    let fake = FakeServer::default();
    let mut builder = Client::builder("quickstart");
    if let Some(token) = setting("DOTCRAFT_TOKEN") {
        builder = builder.token(token);
    }
    let client = match setting("DOTCRAFT_URL") {
        Some(url) => builder.connect(url).await?,
        None => {
            println!("DOTCRAFT_URL is not set, so this reply comes from the embedded fake server.");
            builder.connect_transport(fake.connect()).await?
        }
    };
    greet(&client, io::stdout()).await?;
    client.close().await;
    Ok(())
}

pub(crate) async fn greet(client: &Client, mut out: impl Write) -> Result<(), Box<dyn Error>> {
    let thread = client.threads().start().await?;
    let mut run = thread
        .run("Say hello to a new Rust client.")
        .stream()
        .await?;
    while let Some(event) = run.try_next().await? {
        if let RunEvent::AgentMessageDelta(delta) = event {
            write!(out, "{}", delta.text())?;
            out.flush()?;
        }
    }
    writeln!(out)?;
    Ok(())
}
