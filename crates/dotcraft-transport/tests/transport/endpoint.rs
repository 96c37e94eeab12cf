use dotcraft_transport::websocket::Endpoint;

#[test]
fn urls_are_taken_as_people_type_them() {
    for (typed, meant) in [
        ("ws://127.0.0.1:9100", "ws://127.0.0.1:9100/ws"),
        ("ws://127.0.0.1:9100/", "ws://127.0.0.1:9100/ws"),
        ("ws://127.0.0.1:9100/ws/", "ws://127.0.0.1:9100/ws"),
        (" \tWS://localhost:9100/ws\r\n", "ws://localhost:9100/ws"),
        ("localhost:9100", "ws://localhost:9100/ws"),
        ("http://localhost:9100", "ws://localhost:9100/ws"),
        ("ws+stdio://localhost:9100", "ws://localhost:9100/ws"),
        ("[::1]:9100", "ws://[::1]:9100/ws"),
        ("HTTPS://example.com", "wss://example.com/ws"),
        (
            "wss://example.com/my agents/",
            "wss://example.com/my%20agents/ws",
        ),
        ("wss://example.com/news", "wss://example.com/news/ws"),
        ("localhost:1?next=http://a/b", "ws://localhost:1/ws"),
    ] {
        assert_eq!(Endpoint::parse(typed).unwrap().to_string(), meant);
    }
}

#[test]
fn a_bad_url_names_its_cause_and_not_its_token() {
    for (typed, cause) in [
        ("", "no host"),
        ("ws://:9100", "no host"),
        ("ftp://host", "scheme"),
        ("stdio://", "spawned"),
        ("host:99999", "port"),
        ("host:0", "port"),
        ("host:http", "port"),
        ("::1:9100", "brackets"),
        ("my host:1", "host"),
        ("me:s3cret@host", "password"),
        ("host#s3cret", "%23"),
        ("host&token=s3cret", "host"),
    ] {
        let error = Endpoint::parse(&format!("{typed}?token=s3cret")).unwrap_err();
        assert!(error.to_string().contains(cause), "{typed}: {error}");
        assert!(!format!("{error:?}").contains("s3cret"));
    }
}

#[test]
fn a_token_is_never_shown() {
    for url in [
        "host?token=s3cret",
        "host/ws&token=s3cret",
        "host?key=s3cret",
    ] {
        let endpoint = Endpoint::parse(url).unwrap().with_token("s3cret");
        assert!(!format!("{endpoint} {endpoint:?}").contains("s3cret"));
    }
}
