//! Lets the fake agent read files, and declines everything else.

use dotcraft_client::{Client, Result, wire::ApprovalDecision};
use dotcraft_testkit::{Approval, FakeServer, Turn};

#[tokio::main]
async fn main() -> Result<()> {
    let fake = FakeServer::default();
    fake.script(
        Turn::new()
            .ask_approval(Approval::file("read", "Cargo.toml"))
            .ask_approval(Approval::shell("cargo clean"))
            .branch(
                Turn::new().say("Cleaned."),
                Turn::new().say("I was not allowed to clean."),
            ),
    );

    let client = Client::builder("approvals")
        .on_approval(|request| async move {
            let decision = match request.operation.as_str() {
                "read" => ApprovalDecision::Accept,
                _ => ApprovalDecision::Decline,
            };
            println!(
                "{} `{}`: {decision}",
                request.approval_type, request.operation
            );
            decision
        })
        .connect_transport(fake.connect())
        .await?;

    let thread = client.threads().start().await?;
    println!("{}", thread.run("Free some disk space.").await?.text());
    Ok(())
}
