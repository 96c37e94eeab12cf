//! A streaming chat with the fake server: each line of standard input is a turn.

use std::io::{self, Write};

use dotcraft_client::{Client, RunEvent};
use dotcraft_testkit::FakeServer;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let fake = FakeServer::default();
    let client = Client::builder("chat")
        .connect_transport(fake.connect())
        .await?;
    let thread = client.threads().start().await?;

    println!("You are talking to the fake server. An empty line ends the chat.");
    for line in io::stdin().lines() {
        let line = line?;
        if line.trim().is_empty() {
            break;
        }
        let mut run = thread.run(line).stream().await?;
        while let Some(event) = run.try_next().await? {
            if let RunEvent::AgentMessageDelta(delta) = event {
                print!("{}", delta.text());
                io::stdout().flush()?;
            }
        }
        println!();
    }
    Ok(())
}
