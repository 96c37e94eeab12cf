//! Secrets inside text: file contents, command output and logs.

use dotcraft_transport::{memory, record::Entry, redact_tokens};
use futures_util::SinkExt;
use serde_json::{Value, json};

use crate::record::Recording;

/// Returns `text` as it is recorded inside a message.
async fn record_text(text: &str) -> String {
    let (recorder, recording) = Recording::new();
    let (transport, _remote) = memory::pair();
    let mut transport = recorder.redact(["env"]).wrap(transport);
    let message = json!({ "params": { "delta": text } }).to_string();
    transport.send(message.into()).await.unwrap();
    let Entry::Message { json, .. } = &recording.entries()[1] else {
        panic!("expected a message");
    };
    let message: Value = serde_json::from_str(json.get()).unwrap();
    message["params"]["delta"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn secret_members_are_redacted_inside_text() {
    // `§` stands for the secret.
    for (template, secret) in [
        (r#"{"ApiKey": "§", "Model": "large"}"#, "s3cret"),
        (r#"{"password":"§","next":1}"#, r#"two \" words\\"#),
        (r#"{"text":"{\"ApiKey\":\"§\",\"a\":1}"}"#, r#"s3\\\"cret"#),
        (r"{\u0022Token\u0022: \u0022§\u0022}", "s3cret"),
        ("{'client_secret': '§'}", "s3cret"),
        ("api_key = \"§\"\nmodel = \"large\"", "s3cret"),
        ("OPENAI_API_KEY=§\nHOME=/root", "sesame"),
        ("db:\n  password: §\n  port: 5432", "sesame"),
        ("serve --api-key § --verbose", "sesame"),
        ("curl -H 'Authorization: Basic §' -v", "dXNlcg=="),
        ("curl -H 'authorization: bearer §'", "sesame"),
        ("sent Bearer § twice", "s3cret"),
        ("Cookie: §\nHost: localhost", "a=1; session=s3cret"),
        (
            "PRIVATE_KEY=\"§\"\nA=1",
            "-----BEGIN KEY-----\nabc\n-----END",
        ),
        ("{\"ApiKey\": \"§", "truncat"),
    ] {
        let text = template.replace('§', secret);
        let expected = template.replace('§', "[redacted]");

        assert_eq!(record_text(&text).await, expected);
        assert_eq!(redact_tokens(&text), expected);
        assert_eq!(redact_tokens(&expected), expected);
    }
}

#[tokio::test]
async fn json_inside_text_stays_valid_and_loses_registered_names() {
    let text = r#"{"env": {"A": "s3cret}", "B": [1]}, "password": 1234, "token": null}"#;

    assert_eq!(
        record_text(text).await,
        r#"{"env": "[redacted]", "password": "[redacted]", "token": null}"#
    );
}

#[tokio::test]
async fn prose_and_source_code_are_recorded_unchanged() {
    for text in [
        "He was the Bearer of bad news.",
        "Use a bearer token, or bearer authentication.",
        "The secret: it's all in the timing",
        "fn cancel(token: CancellationToken, max_tokens: u32)",
        "let token = next_token();\nif token==end {}",
        "use token::Kind;",
        r#"{"inputTokens": 5, "text": "the env: production"}"#,
    ] {
        assert_eq!(record_text(text).await, text);
    }
}
