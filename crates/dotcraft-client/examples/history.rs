//! Prints a stored conversation of the fake server, oldest first, across pages.

use dotcraft_client::{Client, Result, wire::ItemPayload};
use dotcraft_testkit::{FakeServer, ThreadSeed};

#[tokio::main]
async fn main() -> Result<()> {
    let fake = FakeServer::default();
    fake.seed(
        ThreadSeed::new("me")
            .turn("What broke?", "The parser.")
            .turn("Since when?", "Tuesday."),
    );

    let client = Client::builder("history")
        .connect_transport(fake.connect())
        .await?;
    for thread in client.threads().list().user_id("me").all().await? {
        let mut items = client
            .threads()
            .items(thread.id)
            .ascending()
            .limit(3)
            .stream();
        while let Some(entry) = items.try_next().await? {
            match entry.item.payload {
                Some(ItemPayload::UserMessage(message)) => println!("> {}", message.text),
                Some(ItemPayload::AgentMessage(message)) => println!("{}", message.text),
                _ => {}
            }
        }
    }
    Ok(())
}
