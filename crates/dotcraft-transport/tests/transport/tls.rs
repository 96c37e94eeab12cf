use std::sync::Arc;

use dotcraft_transport::{
    Error,
    websocket::{
        self, Endpoint, Options, WebSocket,
        rustls::{ClientConfig, RootCertStore, ServerConfig, crypto::ring},
    },
};
use tokio_rustls::TlsAcceptor;

use crate::{
    raw_socket::{Raw, TEXT, listen},
    support::{probe, request, result},
};

/// Connects to a server with a self-signed certificate for `name`, which answers one call.
#[allow(deprecated, reason = "ring is the provider that the crate builds")]
async fn connect(name: &str, trusted: bool) -> Result<WebSocket, Error> {
    let identity = rcgen::generate_simple_self_signed([name.to_owned()]).unwrap();
    let certificate = identity.cert.der().clone();
    let provider = Arc::new(ring::default_provider());
    let server = ServerConfig::builder_with_provider(provider.clone())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate.clone()], identity.signing_key.into())
        .unwrap();

    let (listener, address) = listen().await;
    tokio::spawn(async move {
        let (stream, _) = listener.accept().await.unwrap();
        if let Ok(stream) = TlsAcceptor::from(Arc::new(server)).accept(stream).await {
            let mut raw = Raw::server(stream);
            raw.upgrade(b"").await;
            raw.receive().await;
            raw.send(TEXT, r#"{"id":1,"result":"private"}"#).await;
        }
    });

    let mut roots = RootCertStore::empty();
    roots.add(certificate).unwrap();
    let client = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let mut options = Options::default();
    options.tls = trusted.then(|| Arc::new(client));
    websocket::connect(&Endpoint::parse(&format!("wss://{address}"))?, &options).await
}

#[tokio::test]
async fn wss_works_with_the_callers_roots() {
    let (peer, _events) = probe(connect("127.0.0.1", true).await.unwrap());

    assert_eq!(result(peer.request(&request("call"))).await, "private");
}

#[tokio::test]
async fn an_unknown_issuer_or_another_name_is_refused() {
    for (name, trusted) in [("127.0.0.1", false), ("other.test", true)] {
        let error = connect(name, trusted).await.unwrap_err();

        assert!(
            crate::support::chain(&error).contains("certificate"),
            "{error}"
        );
    }
}
