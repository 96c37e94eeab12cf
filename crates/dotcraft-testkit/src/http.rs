//! The connections and responses of the testkit's HTTP servers.

use std::convert::Infallible;

use futures_util::FutureExt;
use http_body_util::{BodyExt, Full, combinators::UnsyncBoxBody};
use hyper::{
    Request, Response, StatusCode,
    body::{Bytes, Incoming},
    header::{CONTENT_TYPE, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;

pub(crate) type HttpResponse = Response<UnsyncBoxBody<Bytes, Infallible>>;

/// Serves the requests of one connection, or only the first unless `keep_alive` is true.
pub(crate) async fn serve_requests<F: Future<Output = HttpResponse>>(
    stream: TcpStream,
    keep_alive: bool,
    handle_request: impl Fn(Request<Incoming>) -> F,
) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| handle_request(request).map(Ok::<_, Infallible>));
    let _ = http1::Builder::new()
        .keep_alive(keep_alive)
        .serve_connection(TokioIo::new(stream), service)
        .await;
}

pub(crate) fn create_empty_response(status: StatusCode) -> HttpResponse {
    let mut response = HttpResponse::default();
    *response.status_mut() = status;
    response
}

pub(crate) fn create_json_response(status: StatusCode, body: &Value) -> HttpResponse {
    let mut response = create_response("application/json", Full::from(body.to_string()));
    *response.status_mut() = status;
    response
}

pub(crate) fn create_response(
    media_type: &'static str,
    body: impl BodyExt<Data = Bytes, Error = Infallible> + Send + 'static,
) -> HttpResponse {
    let mut response = Response::new(body.boxed_unsync());
    response
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}
