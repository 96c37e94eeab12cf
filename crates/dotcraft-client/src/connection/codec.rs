//! Converts params to requests and responses to results, with the client's error type.

use std::borrow::Cow;

use dotcraft_transport::{Request, Response};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Result};

pub(crate) fn encode(
    method: impl Into<Cow<'static, str>>,
    params: &impl Serialize,
) -> Result<Request> {
    Request::new(method, params)
        .map_err(|cause| Error::invalid("failed to serialize the params").with_source(cause))
}

pub(crate) fn decode<T: DeserializeOwned>(method: &str, response: &Response) -> Result<T> {
    response
        .decode()
        .map_err(|cause| Error::undecodable(method, cause))?
        .map_err(|error| Error::from_server(method, error))
}
