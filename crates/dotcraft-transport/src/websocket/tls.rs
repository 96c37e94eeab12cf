use std::{io, sync::Arc};

use rustls_platform_verifier::BuilderVerifierExt;
use tokio::{net::TcpStream, task::spawn_blocking};
use tokio_rustls::{
    TlsConnector,
    client::TlsStream,
    rustls::{self, ClientConfig, crypto::ring, pki_types::ServerName},
};

pub(super) async fn connect(
    stream: TcpStream,
    host: &str,
    config: Option<Arc<ClientConfig>>,
) -> io::Result<TlsStream<TcpStream>> {
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    let config = match config {
        Some(config) => config,
        // Reads the certificate store from disk.
        None => Arc::new(spawn_blocking(platform).await?.map_err(io::Error::other)?),
    };
    TlsConnector::from(config).connect(name, stream).await
}

/// Names its provider, since the process-wide default may be unset or ambiguous.
#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc"
)]
fn platform() -> Result<ClientConfig, rustls::Error> {
    Ok(
        ClientConfig::builder_with_provider(Arc::new(ring::default_provider()))
            .with_safe_default_protocol_versions()?
            .with_platform_verifier()?
            .with_no_client_auth(),
    )
}
