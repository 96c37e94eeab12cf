//! The options of a builder that apply to the URL given to `connect`.

use dotcraft_transport::{Error, websocket::Endpoint};

#[derive(Default)]
pub(crate) struct EndpointOptions {
    pub(crate) token: Option<Token>,
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) is_exact: bool,
}

/// A token, by where it is sent.
pub(crate) enum Token {
    Query(String),
    Bearer(String),
}

impl EndpointOptions {
    pub(crate) fn build_endpoint(&self, url: &str) -> Result<Endpoint, Error> {
        let mut endpoint = match self.is_exact {
            true => Endpoint::parse_exact(url)?,
            false => Endpoint::parse(url)?,
        };
        for (name, value) in &self.headers {
            endpoint = endpoint.with_header(name, value)?;
        }
        match &self.token {
            None => Ok(endpoint),
            Some(Token::Query(token)) => Ok(endpoint.with_token(token)),
            Some(Token::Bearer(token)) => endpoint.with_bearer_token(token),
        }
    }
}
